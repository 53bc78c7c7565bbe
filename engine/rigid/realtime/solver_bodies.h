#pragma once

#include "engine/rigid/realtime/contact_rows.h"
#include "engine/rigid/realtime/sleep.h"
#include "engine/rigid/realtime/welded.h"

#include <span>
#include <vector>

namespace timestep {

/// The bodies during one realtime step, in floats. Places are kept as moves from where the step began, so
/// they lose nothing by that, however far from the origin.
class SolverBodies {
public:
    void load(const WorldState& world, const Welded& welded, const Sleep& sleep, double dt);

    /// Gravity and external forces, for one substep. With `repeatsContacts`, each body is also given
    /// again all that its contacts gave it in the last: that is their warm start, with no need to visit them.
    void integrateVelocities(bool repeatsContacts);

    /// By implicit Euler, which gives the true terminal speed.
    void damp();

    /// The body flies on for this much of the coming move, whatever its velocity is changed to.
    void delayChange(int body, double time);

    /// Of the velocities, for one substep.
    void integratePositions();

    /// Of something that was at `start`, and whose velocity is kept in this slot.
    Motion after(const Motion& start, int slot) const
    {
        const PackedMotion& travel = travels_[slot];
        const PackedMotion& now = velocities_[slot];
        return {
            start.x + Vec2{travel.x, travel.y}, start.angle + travel.angular, {now.x, now.y}, now.angular};
    }

    // For the links that are solved one at a time. What these change is no contact's doing.

    /// Where the body is now.
    Motion placeOf(int body) const;

    /// A row about two bodies' own centres, as one about their carriers', which is what the rest take.
    Jacobian carried(Jacobian row, int a, int b) const;

    const InverseMass& inverseMassOf(int body) const { return welded_->wholeOf(*world_, body).inverseMass; }
    double speed(const Jacobian& row, int a, int b) const { return row.speed(velocityOf(a), velocityOf(b)); }

    double coupling(const Jacobian& row, const Jacobian& other, int a, int b) const
    {
        return row.coupling(other, inverseMassOf(a), inverseMassOf(b));
    }

    void apply(const Jacobian& row, double impulse, int a, int b)
    {
        const InverseMass& ofA = inverseMassOf(a);
        const InverseMass& ofB = inverseMassOf(b);
        nudge(a, row.linearA * (impulse * ofA.linear), row.angularA * impulse * ofA.angular);
        nudge(b, row.linearB * (impulse * ofB.linear), row.angularB * impulse * ofB.angular);
    }

    /// What `work` does to the velocities of these carriers is no contact's doing either.
    template <class Work>
    void apartFromContacts(std::span<const int> carriers, const Work& work)
    {
        addToUntouched(carriers, -1);
        work();
        addToUntouched(carriers, 1);
    }

    std::size_t count() const { return velocities_.size(); }
    PackedMotion* velocities() { return velocities_.data(); }
    const PackedMotion* lastMoves() const { return lastMoves_.data(); }
    const PackedMotion& travel(int body) const { return travels_[world_->carrierOf(body)]; }

private:
    struct Delay {
        int body;
        float time;
        PackedMotion velocity;
    };

    Motion velocityOf(int body) const { return after({}, world_->carrierOf(body)); }
    Vec2 offsetOf(int body) const;
    void addToUntouched(std::span<const int> carriers, float sign);

    void nudge(int body, Vec2 v, double spin)
    {
        const int slot = world_->carrierOf(body);
        for (PackedMotion* motion : {&velocities_[slot], &untouched_[slot]}) {
            motion->x += static_cast<float>(v.x);
            motion->y += static_cast<float>(v.y);
            motion->angular += static_cast<float>(spin);
        }
    }

    const WorldState* world_ = nullptr;
    const Welded* welded_ = nullptr;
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
