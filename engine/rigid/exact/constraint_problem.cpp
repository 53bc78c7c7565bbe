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

std::size_t ConstraintProblem::addJoint(const Pin& joint, const JointRows& equations, double dt)
{
    const std::size_t first = rows.size();
    for (int i = 0; i < equations.count; ++i) {
        add({joint.a, joint.b, equations.rows[i].jacobian}, joint.reaction[i] * dt);
    }
    return first;
}

Vec2 ConstraintProblem::contactImpulse(std::size_t row) const
{
    const bool hasFriction = row + 1 < rows.size() && rows[row + 1].friction > 0;
    return {rows[row].impulse, hasFriction ? rows[row + 1].impulse : 0};
}

void ConstraintProblem::keepReaction(Pin& joint, std::size_t row, double perTime) const
{
    // GCC 12.2 gives wrong values when it vectorises this as a loop.
    joint.reaction = {rows[row].impulse * perTime, rows[row + 1].impulse * perTime,
                      joint.rowCount() > 2 ? rows[row + 2].impulse * perTime : 0};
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
