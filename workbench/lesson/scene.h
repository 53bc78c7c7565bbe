#pragma once

#include "engine/rigid/definitions.h"
#include "workbench/lesson/shared.h"

#include <fmt/format.h>
#include <string>

namespace timestep {

// A scene as a file or the editor describes it. `SceneWorld` is the same thing in motion.

/// A circle, a box or a convex polygon: whichever of the three is given.
struct ShapeSpec {
    double radius = 0;
    Vec2 size;
    std::vector<Vec2> points;
    Vec2 at; ///< among the body's other shapes

    bool operator==(const ShapeSpec&) const = default;
    Shape shape() const;
    Hull hull() const { return hullOf(shape()); }
};

inline constexpr std::array bodyTypeNames{"dynamic", "static", "kinematic"};

struct BodySpec {
    std::string name;
    std::vector<ShapeSpec> shapes;
    Vec2 position;    ///< of its centre of mass
    double angle = 0; ///< degrees
    Vec2 velocity;
    double spin = 0;
    double mass = 1;
    double restitution = 0;
    double friction = 0;
    BodyType type = BodyType::Dynamic;
    double linearDamping = 0; ///< per second
    double angularDamping = 0;
    ImpactRules impact;

    bool operator==(const BodySpec&) const = default;
};

/// In place of a body's number: the fixed world.
constexpr int theWorld = -1;

struct JointSpec {
    int a = 0;
    int b = theWorld;
    Vec2 pin;

    bool operator==(const JointSpec&) const = default;
};

struct SpringSpec {
    int a = 0;
    int b = theWorld;
    Vec2 from; ///< on a, at the start
    Vec2 to;
    double length = 0;
    double stiffness = 0;
    double damping = 0;

    bool operator==(const SpringSpec&) const = default;
};

struct Scene {
    static constexpr std::size_t mostBodies = 20'000; ///< and as many joints, and springs
    static constexpr std::size_t mostShapes = 40'000;
    static constexpr std::size_t mostPoints = 64;
    static constexpr std::size_t mostZones = 100;
    static constexpr std::size_t longestName = 100;
    static constexpr Interval places{-1e9, 1e9};
    static constexpr Interval sizes{1e-4, 1e7};
    static constexpr Interval masses{1e-9, 1e12};

    std::vector<Shared<BodySpec>> bodies;
    std::vector<JointSpec> joints;
    std::vector<SpringSpec> springs;
    std::vector<Zone> zones;
    ImpactRules impact;
    std::optional<Bounds> stage; ///< what the view fits, if not the bodies

    bool operator==(const Scene&) const = default;

    /// Returns its number.
    int add(BodySpec body)
    {
        bodies.emplace_back(std::move(body));
        return static_cast<int>(bodies.size()) - 1;
    }

    /// Its name, or else "#1" for the first body, and so on.
    std::string nameOf(int body) const
    {
        return bodies[body]->name.empty() ? fmt::format("#{}", body + 1) : bodies[body]->name;
    }
};

inline std::vector<ShapeSpec> circleShape(double radius)
{
    return {{.radius = radius}};
}

inline std::vector<ShapeSpec> boxShape(double width, double height)
{
    return {{.size = {width, height}}};
}

/// Refuses a name that could not be told from another body's, or from a signal's.
void checkBodyName(const std::string& name);

} // namespace timestep
