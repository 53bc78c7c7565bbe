#pragma once

#include "engine/rigid/realtime/contact_rows.h"
#include "engine/rigid/world_state.h"

namespace timestep {

/// The bodies during one realtime step, in floats. Places are kept as moves from where the step began, so
/// they lose nothing by that, however far from the origin.
class SolverBodies {
public:
    void load(const WorldState& world, double dt);
    /// Gravity and external forces, for one substep. With `repeatsContacts`, each body is also given
    /// again all that its contacts gave it in the last: that is their warm start, with no need to visit them.
    void integrateVelocities(bool repeatsContacts);
    /// By implicit Euler, which gives the true terminal speed.
    void damp(const WorldState& world);
    /// The body flies on for this much of the coming move, whatever its velocity is changed to.
    void delayChange(int body, double time);
    /// Of the velocities, for one substep.
    void integratePositions();

    /// One body, for the links that are solved one at a time. What these change is no contact's doing.
    Motion motionOf(const WorldState& world, int body) const
    {
        const Motion& start = world.motion[body];
        const PackedMotion& travel = travels_[body];
        const PackedMotion& now = velocities_[body];
        return {
            start.x + Vec2{travel.x, travel.y}, start.angle + travel.angular, {now.x, now.y}, now.angular};
    }
    Motion velocityOf(int body) const
    {
        return {.v = {velocities_[body].x, velocities_[body].y}, .spin = velocities_[body].angular};
    }
    void apply(const Jacobian& row, double impulse, int a, const InverseMass& ofA, int b,
               const InverseMass& ofB)
    {
        nudge(a, row.linearA * (impulse * ofA.linear), row.angularA * impulse * ofA.angular);
        nudge(b, row.linearB * (impulse * ofB.linear), row.angularB * impulse * ofB.angular);
    }
    void nudge(int body, Vec2 v, double spin)
    {
        for (PackedMotion* motion : {&velocities_[body], &untouched_[body]}) {
            motion->x += static_cast<float>(v.x);
            motion->y += static_cast<float>(v.y);
            motion->angular += static_cast<float>(spin);
        }
    }

    PackedMotion* velocities() { return velocities_.data(); }
    const PackedMotion* lastMoves() const { return lastMoves_.data(); }
    const PackedMotion& travel(int body) const { return travels_[body]; }

private:
    struct Delay {
        int body;
        float time;
        PackedMotion velocity;
    };

    double dt_ = 0;
    std::vector<PackedMotion> velocities_;
    std::vector<PackedMotion> untouched_; ///< what they would be but for this substep's contacts
    std::vector<PackedMotion> velocityChanges_;
    std::vector<PackedMotion> lastMoves_;
    std::vector<PackedMotion> travels_;
    std::vector<int> damped_;
    std::vector<Delay> delays_;
};

} // namespace timestep
