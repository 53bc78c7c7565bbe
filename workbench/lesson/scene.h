#pragma once

#include "engine/rigid/joint.h"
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

inline constexpr std::array colourNames{"orange", "blue", "pink", "violet", "green"};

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
    std::optional<std::size_t> colour; ///< among `colourNames`; by default, each body takes the next
    bool hasTrail = false;

    bool operator==(const BodySpec&) const = default;
};

/// In place of a body's number: the fixed world.
constexpr int theWorld = -1;

inline constexpr std::array jointKindNames{"pin", "weld", "rod", "rope", "slider"};
inline constexpr std::array motorKeysNames{"none", "left-right", "up-down"};

struct MotorSpec : Motor {
    /// With keys, it runs forward while right or up is held, and backward for left or down. Otherwise it
    /// brakes.
    enum class Keys { None, LeftRight, UpDown };

    Keys keys = Keys::None;

    bool operator==(const MotorSpec&) const = default;
};

struct JointSpec {
    int a = 0;
    int b = theWorld;
    std::vector<Vec2> points; ///< one for a pin or weld; from a to b for a rod or rope; none for a slider
    JointKind kind = JointKind::Pin;
    std::string name;
    Vec2 direction;                 ///< of a slider
    std::optional<double> length;   ///< of a rope, if it is not that of its path
    std::optional<Interval> limits; ///< in degrees for a pin
    std::optional<MotorSpec> motor;

    bool canBeDriven() const { return kind == JointKind::Pin || kind == JointKind::Slider; }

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
    std::string name;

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
    static constexpr Interval forces{0, 1e18};
    static constexpr Interval masses{1e-9, 1e12};

    std::vector<Shared<BodySpec>> bodies;
    std::vector<JointSpec> joints;
    std::vector<SpringSpec> springs;
    std::vector<Zone> zones;
    ImpactRules impact;
    std::optional<Bounds> stage; ///< what the view fits, if not the bodies
    std::optional<int> followed; ///< the body that the view goes with

    bool operator==(const Scene&) const = default;

    /// Returns its number.
    int add(BodySpec body)
    {
        bodies.emplace_back(std::move(body));
        return static_cast<int>(bodies.size()) - 1;
    }

    void pin(int a, int b, Vec2 point) { joints.push_back({a, b, {point}}); }

    bool hasMotorOn(MotorSpec::Keys keys) const;

    // A link is a joint or a spring. They are numbered together, the joints first.
    int linkCount() const { return static_cast<int>(joints.size() + springs.size()); }
    const std::string& ownNameOfLink(int link) const
    {
        return link < std::ssize(joints) ? joints[link].name : springs[link - joints.size()].name;
    }
    std::string nameOfLink(int link) const
    {
        return ownNameOfLink(link).empty() ? fmt::format("#link {}", link + 1) : ownNameOfLink(link);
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
void checkName(const std::string& name);

/// Refuses one that could not be made.
void checkJoint(const JointSpec& joint);

} // namespace timestep
