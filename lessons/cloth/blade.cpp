#include "lessons/cloth/blade.h"

namespace timestep::cloth {

void Blade::moveTo(Vec2 to, Fabric& fabric)
{
    const Vec2 from = std::exchange(at, to);
    const auto straddles = [](Vec2 a, Vec2 b, Vec2 p, Vec2 q) {
        return (cross(b - a, p - a) > 0) != (cross(b - a, q - a) > 0);
    };
    fabric.breakThreads([&](const LinkSet& set, Index i) {
        const Vec2 a = sight.flatten(fabric.net.position(i));
        const Vec2 b = sight.flatten(fabric.net.position(i + set.offset));
        return straddles(from, to, a, b) && straddles(a, b, from, to);
    });
}

/// A thread sweeps out a quadrilateral, which holds the blade if a ray from that crosses an odd number of its
/// sides.
void Blade::cutWhatPassed(const Vector<anySize>& before, Fabric& fabric) const
{
    fabric.breakThreads([&, was = triples(before)](const LinkSet& set, Index i) {
        const std::array corners{was[i], was[i + set.offset], fabric.net.position(i + set.offset),
                                 fabric.net.position(i)};
        bool isInside = false;
        Vec2 last = sight.flatten(corners.back()) - at;
        for (const Vec3 corner : corners) {
            const Vec2 next = sight.flatten(corner) - at;
            isInside = isInside != ((last.y > 0) != (next.y > 0) && (cross(last, next) > 0) == (next.y > 0));
            last = next;
        }
        return isInside;
    });
}

} // namespace timestep::cloth
