#include "engine/rigid/exact/constraint_problem.h"

namespace timestep {

std::size_t ConstraintProblem::add(ConstraintRow row, double guess)
{
    row.inverseEffectiveMass = row.jacobian.inverseEffectiveMass(inverseMass[row.a], inverseMass[row.b]);
    apply(rows.emplace_back(row), guess);
    return rows.size() - 1;
}

std::size_t ConstraintProblem::addContact(int a, int b, Vec2 point, Vec2 normal, double friction,
                                          double target, Vec2 guess)
{
    const Vec2 armA = point - motion[a].x;
    const Vec2 armB = point - motion[b].x;
    const std::size_t first =
        add({a, b, Jacobian::along(normal, armA, armB), target, {0, ConstraintRow::unbounded}}, guess.x);
    if (friction > 0) {
        add({a, b, Jacobian::along(perpendicular(normal), armA, armB), 0, {0, 0}, friction}, guess.y);
    }
    return first;
}

std::size_t ConstraintProblem::addJoint(const Joint& joint, const JointRows& equations, double dt)
{
    const std::size_t first = rows.size();
    for (int i = 0; i < equations.count; ++i) {
        ConstraintRow row{joint.a, joint.b, equations[i].jacobian};
        if (equations[i].type == JointRow::Type::Stop) {
            row.bounds = {0, isEngaged(equations[i], joint.reaction[i]) ? ConstraintRow::unbounded : 0};
        } else if (equations[i].type == JointRow::Type::Motor) {
            row.target = joint.motor->speed;
            row.bounds = {-joint.motor->strongest * dt, joint.motor->strongest * dt};
        }
        add(row, row.bounds.clamp(joint.reaction[i] * dt));
    }
    return first;
}

void ConstraintProblem::anticipateStops(const JointRows& equations, std::size_t row, double dt)
{
    for (int i = 0; i < equations.count; ++i) {
        if (equations[i].type == JointRow::Type::Stop) {
            rows[row + i].bounds.high = ConstraintRow::unbounded;
            rows[row + i].target = -std::max(0.0, equations[i].value) / dt;
        }
    }
}

Vec2 ConstraintProblem::contactImpulse(std::size_t row) const
{
    const bool hasFriction = row + 1 < rows.size() && rows[row + 1].friction > 0;
    return {rows[row].impulse, hasFriction ? rows[row + 1].impulse : 0};
}

void ConstraintProblem::keepReaction(Joint& joint, std::size_t row, double perTime) const
{
    // GCC 12.2 gives wrong values when it vectorises this as a loop.
    const auto of = [&](int i) { return i < joint.rowCount() ? rows[row + i].impulse * perTime : 0; };
    joint.reaction = {of(0), of(1), of(2), of(3), of(4)};
}

double ConstraintProblem::energyMade(std::span<const Motion> before) const
{
    double energy = 0;
    for (const ConstraintRow& row : rows) {
        energy += row.impulse * (row.jacobian.speed(before[row.a], before[row.b]) + speed(row)) / 2;
    }
    return energy;
}

double ConstraintProblem::workOfKinematicBodies() const
{
    double work = 0;
    for (const ConstraintRow& row : rows) {
        work -= inverseMass[row.a].linear == 0 ? row.impulse * row.jacobian.speedOfA(motion[row.a]) : 0;
        work -= inverseMass[row.b].linear == 0 ? row.impulse * row.jacobian.speedOfB(motion[row.b]) : 0;
    }
    return work;
}

} // namespace timestep
