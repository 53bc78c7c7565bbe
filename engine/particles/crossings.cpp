#include "engine/particles/crossings.h"

#include "engine/particles/spatial_hash.h"

namespace timestep {

namespace {

/// Six times the volume of a tetrahedron, whose sign says which side of a, b and c the point d is on.
double signedVolume(Vec3 a, Vec3 b, Vec3 c, Vec3 d)
{
    return dot(cross(b - a, c - a), d - a);
}

/// Its ends are on opposite sides of the triangle, and it passes each edge on the same hand.
bool passesThrough(Vec3 from, Vec3 to, Vec3 a, Vec3 b, Vec3 c)
{
    const double rounding = 1e-10 * length(to - from) * dot(b - a, b - a); // of what lies in one plane
    const double start = signedVolume(a, b, c, from);
    const double end = signedVolume(a, b, c, to);
    if (std::min(start, end) >= -rounding || std::max(start, end) <= rounding) {
        return false;
    }
    const auto [least, most] = std::minmax(
        {signedVolume(from, to, a, b), signedVolume(from, to, b, c), signedVolume(from, to, c, a)});
    return least >= 0 || most <= 0;
}

} // namespace

int countCrossings(const Net& net)
{
    if (!net.faces) {
        return 0;
    }
    const std::vector<Face>& faces = *net.faces;
    std::vector<Box3> boxes(faces.size());
    for (std::size_t face = 0; face < faces.size(); ++face) {
        for (const int corner : faces[face]) {
            boxes[face].include(net.position(corner));
        }
    }

    SpatialHash hash(boxes);
    int count = 0;
    for (const LinkSet& set : net.links) {
        for (Index i = 0; i < net.count && !set.brace; ++i) {
            if (set.alive[i] == 0) {
                continue;
            }
            const Index j = i + set.offset;
            Box3 box;
            box.include(net.position(i));
            box.include(net.position(j));
            count += static_cast<int>(hash.any(box, [&](int face) {
                const auto [a, b, c] = faces[face];
                return a != i && b != i && c != i && a != j && b != j && c != j &&
                       passesThrough(net.position(i), net.position(j), net.position(a), net.position(b),
                                     net.position(c));
            }));
        }
    }
    return count;
}

} // namespace timestep
