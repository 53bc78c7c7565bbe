#pragma once

#include "engine/rigid/joints.h"

#include <span>

namespace timestep {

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
    /// The guess is its last reaction, for a time dt.
    std::size_t addJoint(const Pin& joint, const JointRows& equations, double dt);

    /// The normal and friction impulses of the contact that starts at `row`.
    Vec2 contactImpulse(std::size_t row) const;
    /// Sets a joint's reaction to the impulses of its rows, which start at `row`, times `perTime`.
    void keepReaction(Pin& joint, std::size_t row, double perTime) const;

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
