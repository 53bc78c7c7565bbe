#pragma once

#include "engine/rigid/realtime/soft_constraint.h"
#include "engine/rigid/realtime/solver_bodies.h"

namespace timestep {

/// Any joint but a weld, during one realtime step, solved from its rows as a very stiff spring.
class SoftJoint {
public:
    SoftJoint(Joint& joint, const WorldState& world, SolverBodies& bodies, double dt);

    /// Finds its rows again, once the bodies have moved.
    void place();

    // The passes, as in `SoftJoints`.
    void warmStart(bool isWanted);
    void solve(Softness softness, double ahead, bool accumulates);

    /// Adds up what its motor and its stops have done in the substep. A slower stop is resting.
    void endSubstep(double slowestImpact);

    /// If it met a stop.
    std::optional<Event> event(const WorldState& world, double t) const;

private:
    using Numbers = std::array<double, JointRows::most>; ///< one for each row

    void weigh();
    void apply(int row, double impulse, bool accumulates);
    double wantedImpulse(int row, double speed, Softness softness) const;

    Joint* joint_;
    SolverBodies* bodies_;
    double dt_;
    JointRows rows_;
    int equalities_ = 0;
    bool isLongArmed_ = false;
    Numbers curvature_{}; ///< the acceleration of C, from the turning of the Jacobian alone
    Numbers startSpeeds_{};
    std::array<Vec2, 2> equalityMass_; ///< the inverse of J·M⁻¹·Jᵀ, for up to two
    /// For each other row: its effective mass while the equalities hold, and the impulses that keep them
    /// holding for each unit of its own.
    Numbers mass_{};
    std::array<Vec2, JointRows::most> lever_;
    double fastestStop_ = 0;
    double lostAtStops_ = 0;
};

} // namespace timestep
