#pragma once

#include "engine/rigid/realtime/contact_set.h"

#include <chrono>

namespace timestep {

/// How long each stage of a step took.
struct StageTimes {
    enum Stage { Forces, Pairs, Contacts, Impulses, Positions, Count };
    std::array<double, Count> seconds{};
};

/// Steps a world as a game engine does: find the contacts once, and then for each substep integrate the
/// accelerations, give every contact and pin one impulse, integrate the velocities, and give each another.
class RealtimeSolver {
public:
    int substeps = 4;
    bool addsSubsteps = true; ///< where the loads call for more
    bool warmStarts = true;   ///< each contact starts from its impulse of the substep before
    bool corrects = true;     ///< overlaps are pushed out

    void step(World& world, double t, double dt, StageTimes* times = nullptr);

    /// The deepest that any two bodies overlap.
    double overlap() const;
    int lastSubsteps() const { return lastSubsteps_; }
    /// Whether that was far fewer than the loads called for.
    bool isShortOfSubsteps() const { return isShortOfSubsteps_; }
    const ContactSet& contacts() const { return contacts_; }
    std::size_t bytes() const { return contacts_.bytes(); }

private:
    void chooseSubsteps(const World& world, double dt);

    ContactSet contacts_;
    int lastSubsteps_ = 0;
    double wantedSubsteps_ = 0;
    bool isShortOfSubsteps_ = false;
    double substepsForPins_ = 0;
    std::pair<std::size_t, double> pinBasis_; ///< the count of pins, and the g·dt², that those are for
};

} // namespace timestep
