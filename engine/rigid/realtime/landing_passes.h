#pragma once

#include "engine/rigid/realtime/bounces.h"

namespace timestep {

/// Stops a body that lands on others, by passes over all the contacts and joints until they agree.
///
/// One pass gives a heavy body only a light one's worth of impulse. Left to the substeps, that impulse would
/// build up by warm starting, outlast the landing, and throw the body back up. These are not remembered.
///
/// Their work comes from a reserve that fills slowly, so a pile in which landings never stop stays cheap.
class LandingPasses {
public:
    /// For a scene of this many bodies, pairs and joints. A size of 0 turns the passes off.
    void startStep(double size, double massRatio, double slowestImpact);

    /// In each substep, after its forces.
    void settle(const Bounces& bounces, std::span<ContactRows> lists, SolverBodies& bodies,
                SoftJoints& joints, double dt);

private:
    // In visits to a body, pair or joint.
    static constexpr double fullReserve = 200'000; ///< a few milliseconds
    static constexpr double refill = 200;          ///< in each step

    void makePasses(std::span<ContactRows> trials, SolverBodies& bodies, SoftJoints& joints, float dt);

    double reserve_ = fullReserve;
    double size_ = 0;
    double tolerance_ = 0; ///< the change of speed in a pass at which they agree
    bool isAffordable_ = false;
    bool wasLanding_ = false; ///< in the last substep
};

} // namespace timestep
