#pragma once

#include "engine/collide/hull.h"

#include <variant>
#include <vector>

namespace timestep {

// The shapes that bodies are made of, in metres. `at` places one among the other shapes of its body.

struct Circle {
    double radius = 0.5;
    Vec2 at{};
};

struct Box {
    double width = 1;
    double height = 1;
    Vec2 at{};
};

/// Convex, with its points in either winding.
struct Polygon {
    std::vector<Vec2> points;
    Vec2 at{};
};

using Shape = std::variant<Circle, Box, Polygon>;

/// One shape, or a list of them.
struct Shapes : std::vector<Shape> {
    using vector::vector;
    template <std::convertible_to<Shape> One>
    Shapes(One shape) : vector{std::move(shape)}
    {
    }
};

/// Throws `BadArgument` if it has no area, or is not convex.
Hull hullOf(const Shape& shape);

/// Of shapes that have one density.
struct MassProperties {
    double area = 0;
    Vec2 centre;
    double inertia = 0; ///< about the centre, per kilogram
};
MassProperties massPropertiesOf(const Shapes& shapes);

} // namespace timestep
