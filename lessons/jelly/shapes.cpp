#include "lessons/jelly/shapes.h"

#include "engine/math/vec2.h"

namespace timestep::jelly {

namespace {

constexpr Index sides = 20;

/// Its particles are anticlockwise.
void addCell(Blob& blob, const std::array<Index, 4>& cell)
{
    for (std::size_t k = 0; k < 4; ++k) {
        Blob::Corner& corner =
            blob.corners.emplace_back(Blob::Corner{{cell[k], cell[(k + 1) % 4], cell[(k + 3) % 4]}});
        corner.restArea = corner.area(triples(std::as_const(blob.net.x)));
    }
}

Blob block(double size, double mass, bool braced)
{
    constexpr Index n = 6;
    Blob blob{Net(mass / (n * n)), {}, size / (n - 1)};
    for (Index row = 0, i = 0; row < n; ++row) {
        for (Index column = 0; column < n; ++column, ++i) {
            const Vec3 place{static_cast<double>(column), static_cast<double>(row), 0};
            blob.net.addParticle(place * blob.spacing - Vec3{size, size, 0} / 2);
            if (column > 0) {
                blob.net.addLink(i - 1, i);
            }
            if (row > 0) {
                blob.net.addLink(i - n, i);
            }
            if (row > 0 && column > 0) {
                addCell(blob, {i, i - 1, i - n - 1, i - n});
            }
            if (braced && row > 0 && column > 0) {
                blob.net.addLink(i - n - 1, i, {.brace = true});
                blob.net.addLink(i - n, i - 1, {.brace = true});
            }
        }
    }
    Index corner = 0;
    for (const Index stride : {Index{1}, n, Index{-1}, -n}) {
        for (Index k = 1; k < n; ++k) {
            blob.outline.push_back(std::exchange(corner, corner + stride));
        }
    }
    return blob;
}

/// Rings inside each other, joined by spokes. A single ring is a ball's skin.
Blob rings(Index count, double size, double mass, bool braced)
{
    Blob blob{Net(mass / static_cast<double>(count * sides)), {}, size * portable::sin(pi / sides)};
    for (Index i = 0; i < count * sides; ++i) {
        const Index ring = i / sides;
        const Vec2 place = heading(2 * pi * static_cast<double>(i % sides) / sides) *
                           (size / 2 * portable::pow(0.6, static_cast<double>(ring)));
        blob.net.addParticle({place.x, place.y, 0});
    }
    for (Index i = 0; i < blob.net.count; ++i) {
        const Index next = i - i % sides + (i + 1) % sides;
        blob.net.addLink(i, next);
        if (i < sides) {
            blob.outline.push_back(i);
            continue;
        }
        blob.net.addLink(i - sides, i);
        addCell(blob, {i, i - sides, next - sides, next});
        if (braced) {
            blob.net.addLink(i - sides, next, {.brace = true});
            blob.net.addLink(next - sides, i, {.brace = true});
        }
    }
    return blob;
}

} // namespace

double Blob::area(const Vector<anySize>& x) const
{
    const auto at = triples(x);
    double twice = 0;
    for (std::size_t k = 2; k < outline.size(); ++k) {
        twice += cross(at[outline[k - 1]] - at[outline[0]], at[outline[k]] - at[outline[0]]).z;
    }
    return twice / 2;
}

Blob makeBlob(const Settings& p)
{
    const std::string& shape = p.shape;
    return shape == "block" ? block(p.size, p.mass, p.bracing)
                            : rings(shape == "wheel" ? 3 : 1, p.size, p.mass, p.bracing);
}

} // namespace timestep::jelly
