#pragma once

#include "engine/rigid/jacobian.h"

#include <array>
#include <optional>
#include <span>

namespace timestep {

/// Two bodies that are tied at a point of each, in its own frame.
struct Anchors {
    int a;
    int b;
    Vec2 onA;
    Vec2 onB;
    JointId id;
};

/// One condition on a function C(x) of two bodies' places.
struct JointRow {
    enum class Type {
        Equality, ///< C = 0
        Stop,     ///< C ≥ 0, as for a rope or a limit
        Motor,    ///< dC/dt is the motor's speed, as far as its strength allows
    };

    Jacobian jacobian;
    double value = 0; ///< C(x), in metres or radians
    Type type = Type::Equality;

    /// How far it is from being met.
    double gap() const
    {
        return type == Type::Equality ? std::abs(value) : type == Type::Stop ? std::max(0.0, -value) : 0;
    }
};

/// All that the solvers know of a joint. Its equalities come first, and any motor last.
struct JointRows {
    static constexpr int most = 5;

    int count = 0;
    std::array<JointRow, most> rows;

    void add(const JointRow& row) { rows[count++] = row; }
    const JointRow& operator[](int i) const { return rows[i]; }
    const JointRow* begin() const { return rows.data(); }
    const JointRow* end() const { return rows.data() + count; }
};

enum class JointKind { Pin, Weld, Rod, Rope, Slider };

/// The first or last pulley of a rope. Its body stops `clearance` short of it, and is not pulled through.
struct Pulley {
    Vec2 at;
    double clearance = 0;
};

struct Joint : Anchors {
    JointKind kind = JointKind::Pin;
    double angle = 0;  ///< of b less that of a, when they were joined
    double length = 0; ///< of a rod; or of a rope, less what lies between its pulleys
    Vec2 axis{};       ///< of a slider, in b's frame
    std::optional<std::array<Pulley, 2>> pulleys{};
    std::optional<Interval> limits{};
    std::optional<Motor> motor{};

    /// The force or torque that each row last exerted, which is the best first guess for the next step.
    std::array<double, JointRows::most> reaction{};
    double work = 0; ///< that its motor has done

    static Joint weld(Vec2 point, int a, const Motion& ofA, int b, const Motion& ofB)
    {
        return {{a, b, ofA.pose().toLocal(point), ofB.pose().toLocal(point)},
                JointKind::Weld,
                ofB.angle - ofA.angle};
    }

    bool letsBodiesOverlap() const { return kind != JointKind::Rod && kind != JointKind::Rope; }
    bool hasStops() const { return limits || kind == JointKind::Rope; }

    int rowCount() const
    {
        constexpr std::array ofKind{2, 3, 1, 1, 2};
        return ofKind[static_cast<std::size_t>(kind)] + (limits || pulleys ? 2 : 0) + (motor ? 1 : 0);
    }

    JointRows rows(const Pose& ofA, const Pose& ofB, double angleBetween) const;
    JointRows rows(const Motion& ofA, const Motion& ofB) const
    {
        return rows(ofA.pose(), ofB.pose(), ofB.angle - ofA.angle);
    }

    /// In metres: how far it is from holding. An angle counts at the distance `lever`.
    double gap(const Motion& ofA, const Motion& ofB, double lever) const;

    /// In rad/s: the fastest that any of its arms, or its line, is turning.
    double whirl(const Motion& ofA, const Motion& ofB) const;
};

inline JointRows rowsOf(const Joint& joint, std::span<const Motion> motion, std::span<const Pose> poses)
{
    return joint.rows(poses[joint.a], poses[joint.b], motion[joint.b].angle - motion[joint.a].angle);
}

} // namespace timestep
