#pragma once

#include "engine/math/interval.h"

#include <vector>

namespace timestep {

/// A convex shape: all that is within `radius` of a convex polygon. With one corner it is a circle, and with
/// no radius a plain polygon, so every test is written once for all of them.
struct Hull {
    std::vector<Vec2> corners; ///< anticlockwise
    double radius = 0;

    static Hull circle(Vec2 centre, double radius) { return {{centre}, radius}; }
    static Hull box(Vec2 centre, Vec2 size);
    static Hull box(const Bounds& bounds) { return box(bounds.centre(), {bounds.x.size(), bounds.y.size()}); }

    /// From points in either winding. Throws `BadArgument` if it is not convex, or has no area.
    static Hull polygon(std::vector<Vec2> points);

    /// Turned about the origin by `angle` radians, and then moved by `offset`.
    Hull placed(Vec2 offset, double angle = 0) const;

    std::size_t edgeCount() const { return corners.size() > 1 ? corners.size() : 0; }
    Vec2 edgeEnd(std::size_t edge) const { return corners[edge + 1 < corners.size() ? edge + 1 : 0]; }
    Vec2 outwardNormal(std::size_t edge) const;

    /// Its shadow on the unit vector `axis`.
    Interval shadow(Vec2 axis) const;

    double area() const;
    bool contains(Vec2 point) const;
    Bounds boundingBox() const { return {shadow({1, 0}), shadow({0, 1})}; }

    /// The smallest circle that holds it.
    Hull boundingCircle() const;
};

} // namespace timestep
