#pragma once

#include "engine/rigid/realtime/pin_blocks.h"
#include "engine/rigid/realtime/soft_joint.h"

namespace timestep {

/// The joints that are awake, sorted by how they are solved. It lasts until any comes, goes, sleeps or wakes.
struct JointPlan {
    PinBlocks pins;
    std::vector<int> others;     ///< their numbers in the world
    std::vector<bool> isJointed; ///< each carrier

    JointPlan() = default;
    JointPlan(const WorldState& world, const Welded& welded, const Sleep& sleep);
};

/// The world's joints during one realtime step.
///
/// A body moves along chords, and its joint along arcs. So it is the slip half a substep ahead, or behind,
/// that must be zero. Taking away the slip at the ends instead would bleed a whirling body of (ω·dt)² of its
/// energy each time.
class SoftJoints {
public:
    SoftJoints(WorldState& world, const Welded& welded, JointPlan& plan, SolverBodies& bodies, double dt);

    /// Applies the forces of the last substep again, or else forgets them.
    void warmStart(bool isWanted);

    /// Before the bodies move: holds each joint together, and draws its gap closed.
    void solve(Softness softness) { sweep(softness, true); }

    /// After it: takes back the speed that drawing closed gave.
    void relax(double slowestImpact);

    /// Passes an impact on through the joints. It is no guide to their forces in the next substep.
    void passImpactOn() { sweep({}, false); }

    /// Keeps the forces of a step that began at time t, and returns its events.
    std::vector<Event> finish(double t);

    bool holds(int body) const { return !plan_.isJointed.empty() && plan_.isJointed[world_.carrierOf(body)]; }

private:
    void sweep(Softness softness, bool accumulates);

    WorldState& world_;
    JointPlan& plan_;
    SolverBodies& bodies_;
    double dt_;
    std::vector<SoftJoint> others_;
};

} // namespace timestep
