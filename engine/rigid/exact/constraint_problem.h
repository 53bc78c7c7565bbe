#pragma once

#include "engine/rigid/joint.h"

#include <span>

namespace timestep {

constexpr double touchingDistance = 1e-6; // m
constexpr double restingSpeed =
    1e-3; // m/s: a contact that closes more slowly is resting, and makes no impact
/// A loaded contact is still resting if the solver's tolerance has let it drift this far open.
constexpr double loadedDistance = 1e-4;

/// Whether a rope is taut, or a joint is at its limit.
inline bool isEngaged(const JointRow& row, double reaction)
{
    return row.type == JointRow::Type::Stop &&
           row.value <= (reaction > 0 ? loadedDistance : touchingDistance);
}

/// One condition on the velocities of two bodies: J·v + compliance·λ = target, unless that would take the
/// impulse λ past one of its bounds, where it then stays.
struct ConstraintRow {
    static constexpr double unbounded = std::numeric_limits<double>::infinity();

    int a;
    int b;
    Jacobian jacobian;
    double target = 0;
    Interval bounds{-unbounded, unbounded};
    /// If positive, the bounds are ± this times the impulse of the row before: Coulomb's law.
    double friction = 0;
    double compliance = 0;
    double impulse = 0;
    double inverseEffectiveMass = 0;

    bool isEquality() const { return bounds.low == -unbounded && friction == 0; }
};

/// Conditions on velocities, and the impulses that meet them all at once. Impacts, resting contacts,
/// friction, joints and implicit springs are each a row or two of this one complementarity problem.
class ConstraintProblem {
public:
    ConstraintProblem(std::span<Motion> velocities, std::span<const InverseMass> inverseMasses)
        : motion(velocities), inverseMass(inverseMasses)
    {
    }

    std::span<Motion> motion; ///< which always includes the rows' impulses
    std::span<const InverseMass> inverseMass;
    std::vector<ConstraintRow> rows;

    // Each applies a first guess at the impulse, and returns the number of the first row that it adds.

    std::size_t add(ConstraintRow row, double guess = 0);
    /// A normal row, and a friction row if there is friction. The guess is along the normal, and across it.
    std::size_t addContact(int a, int b, Vec2 point, Vec2 normal, double friction, double target,
                           Vec2 guess = {});
    /// The guess is its last reaction, for a time dt, which also bounds a motor's impulse. A stop that is not
    /// engaged has a row that can do nothing.
    std::size_t addJoint(const Joint& joint, const JointRows& equations, double dt);

    /// Lets each stop of the joint that starts at `row` close its gap in a time dt, but no more.
    void anticipateStops(const JointRows& equations, std::size_t row, double dt);

    /// The normal and friction impulses of the contact that starts at `row`.
    Vec2 contactImpulse(std::size_t row) const;
    /// Sets a joint's reaction to the impulses of its rows, which start at `row`, times `perTime`.
    void keepReaction(Joint& joint, std::size_t row, double perTime) const;

    double speed(const ConstraintRow& row) const { return row.jacobian.speed(motion[row.a], motion[row.b]); }
    void apply(ConstraintRow& row, double impulse) const
    {
        row.impulse += impulse;
        row.jacobian.apply(impulse, motion[row.a], inverseMass[row.a], motion[row.b], inverseMass[row.b]);
    }

    /// Σ impulse × the mean of the speeds before and after: the kinetic energy that the impulses have made,
    /// leaving out the work of any kinematic body.
    double energyMade(std::span<const Motion> before) const;
    /// That work.
    double workOfKinematicBodies() const;

private:
    friend class DirectSolver;
    bool isFactorised_ = false;
};

} // namespace timestep
