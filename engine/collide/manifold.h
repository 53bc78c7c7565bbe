#pragma once

#include "engine/collide/hull.h"

#include <array>

namespace timestep {

/// Where a shape is, and which way its x axis points.
struct Pose {
    Vec2 at;
    Vec2 rotation{1, 0}; ///< the cosine and sine of its angle

    Vec2 toWorld(Vec2 local) const { return at + turned(local, rotation); }
    Vec2 unturned(Vec2 vector) const { return turned(vector, {rotation.x, -rotation.y}); }
    Vec2 toLocal(Vec2 point) const { return unturned(point - at); }
};

/// A circle or a sharp polygon, with all that can be worked out before it is placed.
struct Convex {
    explicit Convex(Hull shape);

    Vec2 centre;      ///< of its corners
    double outer;     ///< the radius about that which holds it
    double inner = 0; ///< and the radius that it holds
    bool isCircle;
    Hull hull;
    std::vector<Vec2> normals;

    Bounds boundsAt(const Pose& pose) const;
};

/// The places at which two shapes touch, or soon could.
struct Manifold {
    struct Point {
        Vec2 at; ///< midway between the two
        double gap = 0;
    };

    Vec2 normal;           ///< from the first toward the second
    double separation = 0; ///< they are at least this far apart
    /// One if either is a circle. Between polygons, the two ends of the stretch over which two edges face
    /// each other, in order along the normal's perpendicular; or none, and then the first is the nearest
    /// corner.
    int count = 0;
    std::array<Point, 2> points;
};

/// Edges that face each other over less than `graze` do not count, so that a box can slide across a seam.
Manifold manifoldOf(const Convex& a, const Pose& poseA, const Convex& b, const Pose& poseB, double graze);
/// The same for two polygons, across a chosen edge of the first.
Manifold manifoldOnEdge(const Convex& a, const Pose& poseA, std::size_t edge, const Convex& b,
                        const Pose& poseB, double graze);

/// With the two shapes exchanged.
Manifold reversed(Manifold manifold);

} // namespace timestep
