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
    bool warmStarts = true; ///< each contact starts from its impulse of the substep before
    bool corrects = true;   ///< overlaps are pushed out

    void step(World& world, double t, double dt, StageTimes* times = nullptr);

    /// The deepest that any two bodies overlap.
    double overlap() const;
    const ContactSet& contacts() const { return contacts_; }
    std::size_t bytes() const { return contacts_.bytes(); }

private:
    ContactSet contacts_;
};

/// Four for bodies the size of crates. Smaller ones topple sooner, and need more to stand.
int suitableSubsteps(const World& world, double dt);

} // namespace timestep
