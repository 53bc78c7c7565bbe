#pragma once

#include "engine/rigid/realtime/contact_rows.h"
#include "engine/rigid/world.h"

namespace timestep {

/// The bodies during one realtime step, in floats. Places are kept as moves from where the step began, so
/// they lose nothing by that, however far from the origin.
class Movers {
public:
    void load(const World& world, double h);
    /// Gravity, pushes, damping and springs, for one substep. With `repeatsContacts`, each body is also given
    /// again all that its contacts gave it in the last: that is their warm start, with no need to visit them.
    void accelerate(const World& world, bool repeatsContacts);
    /// Of the velocities, for one substep.
    void move();

    /// One body, for the links that are solved one at a time. What these change is no contact's doing.
    Motion motionOf(const World& world, int body) const;
    void change(int body, const Motion& motion);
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
    double h_ = 0;
    std::vector<Quad> velocities_;
    std::vector<Quad> untouched_; ///< what they would be but for this substep's contacts
    std::vector<Quad> kicks_;
    std::vector<Quad> lastMoves_;
    std::vector<Quad> travels_;
    std::vector<int> damped_;
};

} // namespace timestep
