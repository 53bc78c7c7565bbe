#pragma once

#include "engine/collide/shape.h"
#include "engine/math/interval.h"
#include "engine/rigid/impact_rules.h"

#include <compare>
#include <cstdint>
#include <optional>

namespace timestep {

// What a `World` is given. Everything is in SI units and radians, with x to the right and y up. Points are in
// the world's coordinates, as things stand when they are added.

/// Names a body for as long as it exists, in its world and in copies of it. It never names another.
struct BodyId {
    int index = -1; ///< as it starts, it names the ground: the fixed world itself, which has no shape
    int generation = 0;

    auto operator<=>(const BodyId&) const = default; // NOLINT(modernize-use-nullptr)
};

/// The same for a joint.
struct JointId {
    std::int64_t number = -1;

    auto operator<=>(const JointId&) const = default; // NOLINT(modernize-use-nullptr)
};

enum class BodyType {
    Dynamic,
    Static,
    Kinematic, ///< it keeps its velocity, whatever it meets
};

/// Two bodies collide only if each one's category has a bit in common with the other's mask.
struct Filter {
    static constexpr std::uint32_t all = ~0U;

    std::uint32_t category = 1;
    std::uint32_t mask = all;
    int group = 0; ///< those with the same one, unless it is 0, pass through each other

    bool accepts(const Filter& other) const
    {
        return (category & other.mask) != 0 && (other.category & mask) != 0 &&
               (group == 0 || group != other.group);
    }
};

struct BodyDef {
    Shapes shape{};
    BodyType type = BodyType::Dynamic;
    Vec2 position{}; ///< of its centre of mass
    double angle = 0;
    Vec2 velocity{};
    double angularVelocity = 0;
    double mass = 1;
    double restitution = 0;   ///< a pair has the larger of its two
    double friction = 0.5;    ///< and the geometric mean of these
    double linearDamping = 0; ///< per second
    double angularDamping = 0;
    Filter filter{};
    bool isSensor = false; ///< bodies pass through it, and are reported
    ImpactRules rules{};
};

/// It drives a joint toward a speed, with no more than a given torque or force. At a speed of 0 it is a
/// brake.
struct Motor {
    double speed = 0;     ///< of a against b, in rad/s or m/s
    double strongest = 0; ///< in N·m or N

    bool operator==(const Motor&) const = default;
};

/// A revolute joint: the two bodies turn about one point, and pass through each other.
struct PinDef {
    BodyId a{};
    BodyId b{};
    Vec2 point{};
    std::optional<Interval> limits{}; ///< on how far a turns against b, from now
    std::optional<Motor> motor{};
};

/// The two move as one body.
struct WeldDef {
    BodyId a{};
    BodyId b{};
    Vec2 point{};
};

/// A distance joint: two points stay as far apart as they are.
struct RodDef {
    BodyId a{};
    BodyId b{};
    Vec2 from{}; ///< on a
    Vec2 to{};
};

/// It has no mass, and can only pull.
struct RopeDef {
    BodyId a{};
    BodyId b{};
    std::vector<Vec2> path{};       ///< a point of a, any fixed pulleys, and a point of b
    std::optional<double> length{}; ///< by default, that of the path
};

/// A prismatic joint: a slides along a direction of b without turning, and they pass through each other.
struct SliderDef {
    BodyId a{};
    BodyId b{};
    Vec2 direction{1, 0};
    std::optional<Interval> limits{}; ///< on how far it slides, from now
    std::optional<Motor> motor{};
};

struct SpringDef {
    BodyId a{};
    BodyId b{};
    Vec2 from{}; ///< on a
    Vec2 to{};
    std::optional<double> length{}; ///< at rest; by default, the present one
    double stiffness = 0;
    double damping = 0;
};

/// A stiff, damped spring with a limited force, which draws a point of a body toward a target.
struct MouseJointDef {
    BodyId body{};
    Vec2 point{};
};

enum class Solver {
    Realtime, ///< sequential impulses in substeps, as in a game
    Exact,    ///< each impact at its instant
};

/// What is solved together when several contacts touch at one instant.
enum class Policy {
    Hybrid,       ///< the fastest, and the closing contacts that share a movable body with it
    Simultaneous, ///< all that are not already opening
    Serial,       ///< the fastest alone
};

struct WorldSettings {
    Vec2 gravity{0, -9.81};
    Solver solver = Solver::Realtime;
    ImpactRules rules{};                 ///< those of zones and bodies win over these
    std::optional<double> restitution{}; ///< in place of the bodies' own

    // For the realtime solver:
    int substeps = 0;               ///< 0 for as many as the sizes and loads call for
    bool warmStarting = true;       ///< each contact starts from its impulse of the substep before
    bool positionCorrection = true; ///< overlaps are pushed out
    bool sleep = true;              ///< groups of bodies that have come to rest are left alone

    // For the exact solver:
    Policy policy = Policy::Hybrid;
    bool keepsInstants = false; ///< for a small scene, to show its impacts solve by solve
};

} // namespace timestep
