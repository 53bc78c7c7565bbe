#include "engine/rigid/realtime/soft_joints.h"

namespace timestep {

JointPlan::JointPlan(const WorldState& world, const Welded& welded, const Sleep& sleep)
    : isJointed(world.joints.empty() ? 0 : world.motion.size())
{
    std::vector<int> packed;
    for (int number = 0; number < std::ssize(world.joints); ++number) {
        const Joint& joint = world.joints[number];
        const int a = world.carrierOf(joint.a);
        const int b = world.carrierOf(joint.b);
        if (joint.kind != JointKind::Weld && a != b && (world.isMovable(a) || world.isMovable(b)) &&
            !sleep.holds(joint)) {
            (PinBlocks::suits(joint, world, welded) ? packed : others).push_back(number);
            isJointed[a] = world.isMovable(a);
            isJointed[b] = world.isMovable(b);
        }
    }
    pins.colour(world, welded, packed);
}

SoftJoints::SoftJoints(WorldState& world, const Welded& welded, JointPlan& plan, SolverBodies& bodies,
                       double dt)
    : world_(world), plan_(plan), bodies_(bodies), dt_(dt)
{
    plan.pins.load(world, welded, bodies, dt);
    others_.reserve(plan.others.size());
    // Every other one first: along a chain each would otherwise have to wait for the last.
    for (const std::size_t first : {0, 1}) {
        for (std::size_t i = first; i < plan.others.size(); i += 2) {
            others_.emplace_back(world.joints[plan.others[i]], world, bodies, dt);
        }
    }
}

void SoftJoints::warmStart(bool isWanted)
{
    plan_.pins.warmStart(bodies_, isWanted);
    for (SoftJoint& joint : others_) {
        joint.warmStart(isWanted);
    }
}

void SoftJoints::sweep(Softness softness, bool accumulates)
{
    plan_.pins.solve(bodies_, static_cast<float>(dt_), softness, accumulates);
    for (SoftJoint& joint : others_) {
        joint.solve(softness, dt_ / 2, accumulates);
    }
}

void SoftJoints::relax(double slowestImpact)
{
    std::ranges::for_each(others_, &SoftJoint::place);
    plan_.pins.relax(bodies_, static_cast<float>(dt_), static_cast<float>(slowestImpact));
    for (SoftJoint& joint : others_) {
        joint.solve({}, -dt_ / 2, true);
    }
    for (SoftJoint& joint : others_) {
        joint.endSubstep(slowestImpact);
    }
}

std::vector<Event> SoftJoints::finish(double t)
{
    std::vector<Event> stops;
    plan_.pins.finish(world_, t, dt_, stops);
    for (const SoftJoint& joint : others_) {
        if (const std::optional<Event> event = joint.event(world_, t)) {
            stops.push_back(*event);
        }
    }
    return stops;
}

} // namespace timestep
