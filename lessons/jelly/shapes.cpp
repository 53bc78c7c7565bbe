#include "lessons/jelly/shapes.h"

#include "engine/math/vec2.h"

namespace timestep::jelly {

namespace {

constexpr Index sides = 20;

/// Links two particles at their present distance, in a set of like links if there is one.
void join(Net& net, Index a, Index b, bool brace)
{
    const Index offset = std::abs(a - b);
    const double rest = length(net.position(a) - net.position(b));
    const auto alike = [&](const LinkSet& set) {
        return set.offset == offset && set.brace == brace && std::abs(set.rest / rest - 1) < 1e-9;
    };
    const auto set = std::ranges::find_if(net.links, alike);
    (set != net.links.end() ? *set : net.links.emplace_back(net.noLinks(offset, rest, brace)))
        .alive[std::min(a, b)] = 1;
}

Blob block(double size, double mass, bool braced)
{
    constexpr Index n = 6;
    Blob blob{Net(n * n, n, n + 1, mass), {}, size / (n - 1)};
    for (Index row = 0, i = 0; row < n; ++row) {
        for (Index column = 0; column < n; ++column, ++i) {
            const Vec3 place{static_cast<double>(column), static_cast<double>(row), 0};
            triples(blob.net.x).set(i, place * blob.spacing - Vec3{size, size, 0} / 2);
            if (column > 0) {
                join(blob.net, i - 1, i, false);
            }
            if (row > 0) {
                join(blob.net, i - n, i, false);
            }
            if (braced && row > 0 && column > 0) {
                join(blob.net, i - n - 1, i, true);
                join(blob.net, i - n, i - 1, true);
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
    Blob blob{Net(count * sides, count * sides, 2 * sides, mass), {}, size * portable::sin(pi / sides)};
    for (Index i = 0; i < blob.net.count; ++i) {
        const Index ring = i / sides;
        const Vec2 place = heading(2 * pi * static_cast<double>(i % sides) / sides) *
                           (size / 2 * portable::pow(0.6, static_cast<double>(ring)));
        triples(blob.net.x).set(i, {place.x, place.y, 0});
    }
    for (Index i = 0; i < blob.net.count; ++i) {
        const Index next = i - i % sides + (i + 1) % sides;
        join(blob.net, i, next, false);
        if (i < sides) {
            blob.outline.push_back(i);
            continue;
        }
        join(blob.net, i - sides, i, false);
        if (braced) {
            join(blob.net, i - sides, next, true);
            join(blob.net, next - sides, i, true);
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

Blob makeBlob(const Parameters& p)
{
    const std::string& shape = p.choice("shape");
    return shape == "block"
               ? block(p.number("size"), p.number("mass"), p.isOn("bracing"))
               : rings(shape == "wheel" ? 3 : 1, p.number("size"), p.number("mass"), p.isOn("bracing"));
}

} // namespace timestep::jelly
