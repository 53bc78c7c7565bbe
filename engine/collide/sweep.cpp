// Without turning, the first touch is always a corner of one shape meeting the other. So each corner is
// followed as a ray, against the other shape grown by both radii: its edges moved out, its corners circles.

#include "engine/collide/sweep.h"

#include "engine/collide/contact.h"

namespace timestep {
namespace {

void keepEarlier(std::optional<Hit>& first, Hit hit)
{
    if (hit.fraction >= 0 && hit.fraction <= 1 && (!first || hit.fraction < first->fraction)) {
        first = hit;
    }
}

/// `side` is 1 if `target` is the obstacle, and −1 if the roles are exchanged.
void castRay(Vec2 from, Vec2 move, const Hull& target, double radius, double side, std::optional<Hit>& first)
{
    for (std::size_t edge = 0; edge < target.edgeCount(); ++edge) {
        const Vec2 normal = target.outwardNormal(edge);
        const Vec2 along = target.edgeEnd(edge) - target.corners[edge];
        if (const double closing = -dot(move, normal); closing > 0) {
            const double fraction = (dot(from - target.corners[edge], normal) - radius) / closing;
            const double place =
                dot(from + move * fraction - target.corners[edge], along) / dot(along, along);
            if (place >= -1e-12 && place <= 1 + 1e-12) {
                keepEarlier(first, {fraction, normal * side});
            }
        }
    }
    const double distance = length(move);
    for (const Vec2 corner : target.corners) {
        const double ahead = dot(corner - from, move) / distance;
        const double aside = cross(corner - from, move) / distance;
        if (ahead > 0 && std::abs(aside) < radius) {
            const double fraction = (ahead - std::sqrt(radius * radius - aside * aside)) / distance;
            const Vec2 outward = from + move * fraction - corner;
            keepEarlier(first, {fraction, outward * (side / length(outward))});
        }
    }
}

} // namespace

std::optional<Hit> sweep(const Hull& moving, Vec2 move, const Hull& obstacle)
{
    if (const Contact start = contactBetween(obstacle, moving); start.gap < 1e-12) {
        return dot(move, start.normal) < 0 ? std::optional(Hit{0, start.normal}) : std::nullopt;
    }
    std::optional<Hit> first;
    if (move != Vec2{}) {
        const double radius = moving.radius + obstacle.radius;
        for (const Vec2 corner : moving.corners) {
            castRay(corner, move, obstacle, radius, 1, first);
        }
        for (const Vec2 corner : obstacle.corners) {
            castRay(corner, -move, moving, radius, -1, first);
        }
    }
    return first;
}

} // namespace timestep
