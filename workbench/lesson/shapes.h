#pragma once

// What a scene is drawn with. Positions and sizes are in metres.

#include "engine/math/vec2.h"

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace timestep {

/// What a shape is. The painter chooses its colour, and the view whether to show it.
enum class Role {
    Cloud,   ///< and stars
    Distant, ///< far hills
    Land,    ///< the ground of a landscape
    Fixture, ///< walls and ground
    Tint,    ///< an area in a wash of the lane's colour
    Guide,   ///< construction lines, dashed
    Link,    ///< springs and rods
    Ghost,   ///< the exact solution
    Glow,    ///< stars and flames
    Body,    ///< in the lane's colour
    Part,    ///< the same, without the lane's marker
    Second,  ///< the same; but with a lone lane, in the colour of the second body
    Third,
    Ink, ///< details, in the colour of text
    Velocity,
    Acceleration,
    Force,
};

struct Block {
    Role role;
    Vec2 centre;
    Vec2 size;
    double angle = 0; ///< radians, anticlockwise
};

struct Disc {
    Role role;
    Vec2 centre;
    double radius;
};

/// A line through the points.
struct Path {
    Role role;
    std::vector<Vec2> points;
    double width = 0; ///< a thin line if 0

    /// What to say of a point when the pointer is over it.
    std::function<std::string(std::size_t)> reading;
    std::size_t figure = 0; ///< which body it belongs to, for its colour when there is a lone lane
};

/// The area inside the points.
struct Area {
    Role role;
    std::vector<Vec2> points;
};

struct Coil {
    Role role;
    Vec2 from;
    Vec2 to;
    double radius;
    int turns;
};

/// `vector` is in its own units. One of size `typical` is drawn at a standard length, the same in every
/// lane, so that arrows can be compared. If `typical` is 0 it is drawn to the scale of the drawing.
struct Arrow {
    Role role;
    Vec2 from;
    Vec2 vector;
    double typical = 0;
    std::string label;
    bool thin = false; ///< a component, or the like
};

/// Words beside a point, on the side that `side` points to.
struct Caption {
    Role role;
    Vec2 at;
    std::string text;
    Vec2 side;
};

/// Surfaces, lines and dots by the thousand, of which the nearest hide the rest.
struct Mesh {
    struct Vertex {
        float x;
        float y;
        float nearness = 0; ///< metres toward the viewer
        float light = 1;    ///< from 0, in shadow, to 1
        /// From 0 to 1: along the scale if there is one, and otherwise from the role's colour to a pale one.
        float value = 0;
    };
    static constexpr float fixture = -1; ///< the value of scenery

    Role role;
    std::vector<Vertex> vertices;
    std::vector<std::array<int, 3>> triangles;
    /// For as many of the triangles as have one, in place of their corners' values. These have a back, which
    /// is darker.
    std::vector<float> pattern;
    std::vector<std::array<int, 2>> lines;
    std::vector<std::array<int, 2>> faintLines;
    int dotted = 0;                 ///< this many of the vertices, from the first, are marked
    double spacing = 0;             ///< between neighbours, which sizes the lines and dots
    std::vector<std::string> scale; ///< its title, and what values of 0 and 1 stand for
};

/// A soft shadow: a grid of darknesses from 0 to 255, row by row, over a parallelogram.
struct Shadow {
    Role role;
    Vec2 corner;
    Vec2 alongRow;
    Vec2 alongColumn;
    int side; ///< cells in a row, and in a column
    std::vector<std::uint8_t> darkness;
};

/// Circles and convex polygons with outlines, which may be thousands.
struct Crowd {
    struct Member {
        Role role;
        int firstCorner;
        int corners;    ///< for a circle, two: its centre, and a point of its rim that shows it turning
        float paleness; ///< from 0 to 1
        int figure = 0; ///< which body it is, for its colour when there is a lone lane
    };

    Role role;
    std::vector<Member> members;
    std::vector<Vec2> corners; ///< anticlockwise
};

using Primitive = std::variant<Block, Disc, Path, Area, Coil, Arrow, Caption, Mesh, Crowd, Shadow>;

/// Points along a circle, from one angle to another, in radians.
std::vector<Vec2> arc(Vec2 centre, double radius, double from, double to);

} // namespace timestep
