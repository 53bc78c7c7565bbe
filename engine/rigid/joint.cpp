#include "engine/rigid/joint.h"

namespace timestep {

namespace {

/// The line from one point to another.
struct Leg {
    double length;
    Vec2 direction;

    explicit Leg(Vec2 span)
        : length(timestep::length(span)), direction(length > 0 ? span / length : Vec2{1, 0})
    {
    }
};

/// The two points coincide along x and along y.
void addPointRows(JointRows& rows, Vec2 armA, Vec2 armB, Vec2 apart)
{
    for (const Vec2 axis : {Vec2{1, 0}, Vec2{0, 1}}) {
        // Both bodies feel it at one point, so that angular momentum is conserved.
        rows.add({Jacobian::along(axis, armA + apart / 2, armB - apart / 2), dot(apart, axis)});
    }
}

/// For the one way in which a pin or a slider can move, by the amount `travel`.
void addLimitsAndMotor(JointRows& rows, const Joint& joint, const Jacobian& freedom, double travel)
{
    if (joint.limits) {
        rows.add({freedom, travel - joint.limits->low, JointRow::Type::Stop});
        rows.add({-freedom, joint.limits->high - travel, JointRow::Type::Stop});
    }
    if (joint.motor) {
        rows.add({freedom, travel, JointRow::Type::Motor});
    }
}

/// C = length − (a to its pulley) − (b to its pulley).
void addPulleyRows(JointRows& rows, const Joint& rope, const Pose& ofA, Vec2 armA, const Pose& ofB, Vec2 armB)
{
    const auto& [first, last] = *rope.pulleys;
    const Leg a(ofA.at + armA - first.at);
    const Leg b(ofB.at + armB - last.at);
    const Jacobian leaving{a.direction, cross(armA, a.direction), b.direction, cross(armB, b.direction)};
    rows.add({-leaving, rope.length - a.length - b.length, JointRow::Type::Stop});
    rows.add({{leaving.linearA, leaving.angularA}, a.length - first.clearance, JointRow::Type::Stop});
    rows.add({{{}, 0, leaving.linearB, leaving.angularB}, b.length - last.clearance, JointRow::Type::Stop});
}

} // namespace

JointRows Joint::rows(const Pose& ofA, const Pose& ofB, double angleBetween) const
{
    const Vec2 armA = turned(onA, ofA.rotation);
    const Vec2 armB = turned(onB, ofB.rotation);
    const Vec2 apart = (ofB.at - ofA.at) + (armB - armA);
    const JointRow keepsAngle{Jacobian::turning(), angleBetween - angle};

    JointRows rows;
    if (kind == JointKind::Pin) {
        addPointRows(rows, armA, armB, apart);
        addLimitsAndMotor(rows, *this, -keepsAngle.jacobian, -keepsAngle.value);
    } else if (kind == JointKind::Weld) {
        addPointRows(rows, armA, armB, apart);
        rows.add(keepsAngle);
    } else if (kind == JointKind::Slider) { // b feels it wherever a's point has slid to
        const Vec2 rail = turned(axis, ofB.rotation);
        rows.add({Jacobian::along(perpendicular(rail), armA, armB - apart), cross(rail, apart)});
        rows.add(keepsAngle);
        addLimitsAndMotor(rows, *this, Jacobian::along(-rail, armA, armB - apart), -dot(rail, apart));
    } else if (pulleys) {
        addPulleyRows(rows, *this, ofA, armA, ofB, armB);
    } else {
        const Leg leg(apart);
        const JointRow stretch{Jacobian::along(leg.direction, armA, armB), leg.length - length};
        rows.add(kind == JointKind::Rod ? stretch
                                        : JointRow{-stretch.jacobian, -stretch.value, JointRow::Type::Stop});
    }
    return rows;
}

double Joint::gap(const Motion& ofA, const Motion& ofB, double lever) const
{
    double squared = 0;
    for (const JointRow& row : rows(ofA, ofB)) {
        const bool isAngle = row.jacobian.linearA == Vec2{} && row.jacobian.linearB == Vec2{};
        squared += square(row.gap() * (isAngle ? lever : 1));
    }
    return std::sqrt(squared);
}

double Joint::whirl(const Motion& ofA, const Motion& ofB) const
{
    const double ofArms = std::max(onA == Vec2{} ? 0 : std::abs(ofA.spin),
                                   onB == Vec2{} && kind != JointKind::Slider ? 0 : std::abs(ofB.spin));
    if (letsBodiesOverlap()) {
        return ofArms;
    }
    const Vec2 from = ofA.pose().toWorld(onA);
    const Vec2 to = ofB.pose().toWorld(onB);
    const auto swing = [](Vec2 span, Vec2 velocity, double shortest) {
        return std::abs(cross(span, velocity)) / std::max({dot(span, span), square(shortest), 1e-300});
    };
    if (!pulleys) {
        return std::max(ofArms, swing(to - from, ofB.velocityAt(to) - ofA.velocityAt(from), length));
    }
    const auto& [first, last] = *pulleys;
    return std::max({ofArms, swing(from - first.at, ofA.velocityAt(from), first.clearance),
                     swing(to - last.at, ofB.velocityAt(to), last.clearance)});
}

} // namespace timestep
