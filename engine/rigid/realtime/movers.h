#pragma once

#include "engine/rigid/realtime/contact_rows.h"
#include "engine/rigid/world.h"

namespace timestep {

/// The bodies during one realtime step, in floats. Places are kept as moves from where the step began, so
/// they lose nothing by that, however far from the origin.
class Movers {
public:
    void load(const World& world, double h);
    /// Gravity and pushes, for one substep. With `repeatsContacts`, each body is also given
    /// again all that its contacts gave it in the last: that is their warm start, with no need to visit them.
    void accelerate(bool repeatsContacts);
    /// By implicit Euler, which gives the true terminal speed.
    void damp(const World& world);
    /// The body flies on for this much of the coming move, whatever its velocity is changed to.
    void delayChange(int body, double time);
    /// Of the velocities, for one substep.
    void move();

    /// One body, for the links that are solved one at a time. What these change is no contact's doing.
    Motion motionOf(const World& world, int body) const
    {
        const Motion& start = world.motion[body];
        const Quad& travel = travels_[body];
        const Quad& now = velocities_[body];
        return {start.x + Vec2{travel.x, travel.y}, start.angle + travel.turn, {now.x, now.y}, now.turn};
    }
    Motion velocityOf(int body) const
    {
        return {.v = {velocities_[body].x, velocities_[body].y}, .spin = velocities_[body].turn};
    }
    void apply(const Jacobian& row, double impulse, int a, const Mobility& ofA, int b, const Mobility& ofB)
    {
        nudge(a, row.linearA * (impulse * ofA.linear), row.angularA * impulse * ofA.angular);
        nudge(b, row.linearB * (impulse * ofB.linear), row.angularB * impulse * ofB.angular);
    }
    void nudge(int body, Vec2 v, double spin)
    {
        for (Quad* quad : {&velocities_[body], &untouched_[body]}) {
            quad->x += static_cast<float>(v.x);
            quad->y += static_cast<float>(v.y);
            quad->turn += static_cast<float>(spin);
        }
    }

    Quad* velocities() { return velocities_.data(); }
    const Quad* lastMoves() const { return lastMoves_.data(); }
    const Quad& travel(int body) const { return travels_[body]; }

private:
    struct Delay {
        int body;
        float time;
        Quad velocity;
    };

    double h_ = 0;
    std::vector<Quad> velocities_;
    std::vector<Quad> untouched_; ///< what they would be but for this substep's contacts
    std::vector<Quad> kicks_;
    std::vector<Quad> lastMoves_;
    std::vector<Quad> travels_;
    std::vector<int> damped_;
    std::vector<Delay> delays_;
};

} // namespace timestep
