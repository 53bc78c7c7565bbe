#pragma once

#include "engine/rigid/realtime/contact_set.h"

#include <chrono>

namespace timestep {

/// How long each stage of a step took.
struct StageTimes {
    enum Stage { Forces, Pairs, Contacts, Impulses, Positions, Count };
    std::array<double, Count> seconds{};
};

/// Sequential impulses (Catto, 2005) in substeps (Macklin and others, 2019), as in a game engine: find the
/// contacts once, and then for each substep integrate the accelerations, give every contact and pin one
/// impulse, integrate the velocities, and give each another.
class RealtimeSolver {
public:
    void step(WorldState& world, double t, double dt, StageTimes* times);
    /// These bodies have come, gone or been placed.
    void forget(const WorldState& world, const std::vector<bool>& bodies)
    {
        contacts_.forget(world, bodies);
        pinBasis_ = {};
    }

    /// The deepest that any two bodies overlap.
    double overlap() const;
    int lastSubsteps() const { return lastSubsteps_; }
    /// Whether that was far fewer than the loads called for.
    bool isShortOfSubsteps() const { return isShortOfSubsteps_; }
    const ContactSet& contacts() const { return contacts_; }
    std::size_t bytes() const { return contacts_.bytes(); }

private:
    void chooseSubsteps(const WorldState& world, double dt);

    ContactSet contacts_;
    int lastSubsteps_ = 0;
    double wantedSubsteps_ = 0;
    bool isShortOfSubsteps_ = false;
    double substepsForPins_ = 0;
    std::pair<std::size_t, double> pinBasis_; ///< the count of pins, and the g·dt², that those are for
};

} // namespace timestep
