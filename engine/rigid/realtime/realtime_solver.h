#pragma once

#include "engine/rigid/realtime/landing_passes.h"

#include <chrono>

namespace timestep {

/// How long each stage of a step took.
struct StageTimes {
    enum Stage { Forces, Pairs, Contacts, Impulses, Positions, Count };
    std::array<double, Count> seconds{};
};

/// Sequential impulses (Catto, 2005) in substeps (Macklin and others, 2019), as in a game engine: find the
/// contacts once, and then for each substep integrate the accelerations, give every contact and joint one
/// impulse, integrate the velocities, and give each another.
class RealtimeSolver {
public:
    void step(WorldState& world, double t, double dt, StageTimes* times);
    /// These bodies have come, gone or been placed.
    void forget(const WorldState& world, const std::vector<bool>& bodies);

    /// Something is about to be done to this body, so whatever that could move must wake.
    void disturb(const WorldState& world, int body);

    bool isAsleep(int body) const { return sleep_.holds(body); }
    int sleeperCount() const { return sleep_.count(); }

    /// The deepest that any two bodies overlap.
    double overlap() const;
    int lastSubsteps() const { return lastSubsteps_; }
    /// Whether that was far fewer than the loads called for.
    bool isShortOfSubsteps() const { return isShortOfSubsteps_; }
    const ContactSet& contacts() const { return contacts_; }
    std::size_t bytes() const
    {
        return contacts_.bytes() + welded_.bytes() + sleep_.bytes() + plan_.pins.bytes();
    }

private:
    void takeInChanges(WorldState& world);
    void noteSleepers(const WorldState& world);
    void wakeTheTouched(const WorldState& world);
    void chooseSubsteps(const WorldState& world, double dt);
    void keepMotion(WorldState& world, const SolverBodies& bodies, double dt);

    ContactSet contacts_;
    Welded welded_;
    Sleep sleep_;
    JointPlan plan_;
    LandingPasses landings_;
    std::int64_t revision_ = -1; ///< of the world that those were made for
    bool isPlanStale_ = true;
    bool isStill_ = false; ///< nothing can move until it is disturbed
    int lastSubsteps_ = 0;
    double wantedSubsteps_ = 0;
    bool isShortOfSubsteps_ = false;
    double substepsForJoints_ = 0;
    std::pair<std::int64_t, double> jointBasis_; ///< the revision, and the g·dt², that those are for
};

} // namespace timestep
