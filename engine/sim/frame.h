#pragma once

#include "engine/math/interval.h"

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace timestep {

/// What a shape is. The painter chooses its colour, and the view whether to show it.
enum class Role {
    Body,    ///< in the lane's colour
    Ghost,   ///< the exact solution
    Fixture, ///< walls and ground
    Link,    ///< springs and rods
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

struct Coil {
    Role role;
    Vec2 from;
    Vec2 to;
    double radius;
    int turns;
};

/// `vector` is in its own units. One of size `typical` is drawn at a standard length, the same in every
/// lane, so that arrows can be compared.
struct Arrow {
    Role role;
    Vec2 from;
    Vec2 vector;
    double typical;
    std::string label;
};

using Shape = std::variant<Block, Coil, Arrow>;

/// A place that the pointer can take hold of.
struct Handle {
    std::string key;
    Vec2 at;
    double radius;
};

struct EnergyPart {
    std::string label;
    double joules;
};

/// Where the energy is, and what the parts would add up to in the exact solution.
struct EnergyAccount {
    std::vector<EnergyPart> parts;
    double expected = 0;
};

/// One lane at one instant, as a list of shapes in metres.
struct Frame {
    /// Motion along x alone: y only spaces the drawing out, and is squeezed to fit.
    enum class Space { Plane, Line };

    Space space = Space::Plane;
    Bounds stage;              ///< what the view fits
    std::optional<Vec2> focus; ///< the view points to this when it is out of sight
    std::vector<Shape> shapes; ///< back to front
    std::vector<Handle> handles;
    EnergyAccount energy;

    void add(Shape shape) { shapes.push_back(std::move(shape)); }
};

} // namespace timestep
