#include "engine/rigid/exact/stops.h"

namespace timestep {

namespace {

/// For the stop that is closing fastest, if any is faster than resting.
std::optional<Event> fastestStop(const Island& island)
{
    std::optional<Event> fastest;
    for (const Joint& joint : island.joints) {
        const JointRows rows = joint.hasStops() ? rowsOf(joint, island.motion, island.poses) : JointRows();
        for (int i = 0; i < rows.count; ++i) {
            const double closing = -rows[i].jacobian.speed(island.motion[joint.a], island.motion[joint.b]);
            if (isEngaged(rows[i], joint.reaction[i]) &&
                closing > (fastest ? fastest->speed : restingSpeed)) {
                fastest = stopEvent(*island.world, island.t, island.members[joint.a], island.members[joint.b],
                                    island.poses[joint.a].toWorld(joint.onA));
                fastest->speed = closing;
            }
        }
    }
    return fastest;
}

} // namespace

void resolveStops(Island& island)
{
    std::optional<Event> event = fastestStop(island);
    if (!event) {
        return;
    }
    const std::vector<Motion> before = island.motion;
    const std::vector<ContactPoint> touches =
        island.touchesWhere([](const ContactPoint& touch) { return touch.isTouching(); });
    ConstraintProblem problem(island.motion, island.inverseMass);
    island.addJoints(problem);
    for (const ContactPoint& touch : touches) {
        const NearPair& pair = *touch.pair;
        problem.addContact(pair.a, pair.b, touch.place().at, pair.now.normal, pair.friction, 0);
    }
    island.solver.solve(problem, island.speedTolerance(touches.size()));
    for (const ContactPoint& touch : touches) {
        touch.force() = island.parting(touch).x > island.slowestImpact() ? Vec2{} : touch.force();
    }
    event->energyLost = -problem.energyMade(before);
    island.events.push_back(*event);
}

} // namespace timestep
