#include "engine/rigid/ghost_contacts.h"

#include <utility>

namespace timestep {

namespace {

/// The manifold's normal points out of `own`.
Manifold smoothed(Manifold manifold, const WorldState& world, int own, const Pose& pose, int other,
                  const Pose& otherPose, double graze, double tolerance)
{
    const Convex& shape = world.fixtures()[own].shape;
    const Fixture& visitor = world.fixtures()[other];
    // A body that is deep in a seam needs whatever contacts it has, to get out.
    if (manifold.count == 0 || manifold.separation < -std::min(shape.inner, visitor.shape.inner) / 4) {
        return manifold;
    }
    const Vec2 outward = pose.unturned(manifold.normal);
    const auto isHidden = [&](int point, Vec2 direction) {
        const Vec2 at = pose.toLocal(manifold.points[point].at) - outward * (manifold.points[point].gap / 2);
        return std::ranges::any_of(world.neighboursOf(own), [&](const Neighbour& neighbour) {
            return neighbour.covers(at, direction, tolerance) &&
                   world.mayCollide(neighbour.body, visitor.body);
        });
    };
    const int lowest = manifold.count == 2 && manifold.points[1].gap < manifold.points[0].gap ? 1 : 0;
    if (!isHidden(lowest, outward)) {
        return manifold;
    }
    for (std::size_t edge = 0; edge < shape.normals.size() && !visitor.shape.isCircle; ++edge) {
        if (dot(shape.normals[edge], outward) > 0.7 && !isHidden(lowest, shape.normals[edge])) {
            Manifold moved = manifoldOnEdge(shape, pose, edge, visitor.shape, otherPose, graze);
            if (std::exchange(moved.separation, manifold.separation) >
                std::min(0.0, manifold.separation) - graze) {
                return moved;
            }
        }
    }
    manifold.count = isHidden(manifold.count - 1 - lowest, outward) ? 0 : manifold.count;
    return manifold;
}

} // namespace

void smoothSeams(Manifold& manifold, const WorldState& world, std::pair<int, int> fixtures, const Pose& ofA,
                 const Pose& ofB, double graze, double tolerance)
{
    if (!world.neighboursOf(fixtures.first).empty()) {
        manifold = smoothed(manifold, world, fixtures.first, ofA, fixtures.second, ofB, graze, tolerance);
    }
    if (!world.neighboursOf(fixtures.second).empty()) {
        manifold = reversed(
            smoothed(reversed(manifold), world, fixtures.second, ofB, fixtures.first, ofA, graze, tolerance));
    }
}

} // namespace timestep
