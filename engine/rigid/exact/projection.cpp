#include "engine/rigid/exact/projection.h"

namespace timestep {

namespace {

constexpr double overlapSlop = 5 * touchingDistance; // less is left alone

/// One step of Newton's method. The rows are solved for moves, as if they were velocities that last a second.
void projectOnce(Island& island, double furthest, double jointGap, bool relaxesSprings = false)
{
    std::vector<Motion> moves = island.motion;
    for (Motion& move : moves) {
        move = {move.x, move.angle};
    }
    ConstraintProblem problem(moves, island.inverseMass);
    for (const Joint& joint : island.joints) {
        const JointRows equations = rowsOf(joint, island.motion, island.poses);
        const std::size_t first = problem.addJoint(joint, equations, 0);
        problem.anticipateStops(equations, first, 1);
        for (int row = 0; row < equations.count && jointGap > 0; ++row) {
            problem.rows[first + row].target = -equations[row].value;
        }
    }
    double stretch = 0;
    for (const Spring& spring : island.springs) { // a stiff one keeps its length, or it would be wound up
        const double stiffness = spring.stiffness * square(0.01); // as a mass, over a hundredth of a second
        if (stiffness *
                spring.inverseEffectiveMass(island.inverseMass[spring.a], island.inverseMass[spring.b]) >
            1) {
            const Spring::Row row = spring.rows(island.poses[spring.a], island.poses[spring.b])[0];
            const double target = relaxesSprings ? -row.tension / row.stiffness : 0;
            problem.add({.a = spring.a,
                         .b = spring.b,
                         .jacobian = row.jacobian,
                         .target = target,
                         .compliance = 1 / stiffness});
            stretch = std::max(stretch, std::abs(target));
        }
    }
    const double reach = std::max({furthest, jointGap, stretch, 1e-300});
    double deepest = 0;
    for (const ContactPoint& touch :
         island.touchesWhere([&](const ContactPoint& near) { return near.place().gap < 2 * reach; })) {
        const double push = std::min(-touch.place().gap, furthest);
        const std::size_t row = problem.addContact(touch.pair->a, touch.pair->b, touch.place().at,
                                                   touch.pair->now.normal, 0, push);
        // Bodies that are wedged cannot all be parted. A little give settles that, and lets joints win.
        problem.rows[row].compliance = 1e-4 / island.mass;
        deepest = std::max(deepest, push);
    }
    island.solver.solve(problem, jointGap + stretch > 0 ? std::min(jointSlop, jointGap + stretch) / 100
                                                        : std::max(touchingDistance / 10, deepest / 20));

    double longest = reach;
    for (int i = 0; i < std::ssize(moves); ++i) {
        longest =
            std::max(longest, (length(moves[i].v) + std::abs(moves[i].spin) * island.body(i).swing) / 4);
    }
    for (int i = 0; i < std::ssize(moves) && std::isfinite(longest); ++i) {
        const Motion moved = moves[i].after(reach / longest);
        island.motion[i].x = moved.x;
        island.motion[i].angle = moved.angle;
        island.noteVisit(i, moved);
    }
    island.measure();
}

} // namespace

void projectPositions(Island& island, double furthest)
{
    const auto jointGap = [&] {
        const double gap = widestGap(island.joints, island.motion, island.poses);
        return gap > jointSlop + island.rounding ? gap : 0;
    };
    // A pile is solved less exactly, and is left to sink further.
    const double slop = std::clamp(island.speedTolerance(island.pairs.size()), overlapSlop, loadedDistance);
    const auto isSunk = [&](const ContactPoint& touch) {
        return touch.place().gap < -slop - island.rounding;
    };
    if (!island.touchesWhere(isSunk).empty()) {
        projectOnce(island, furthest, jointGap());
    }
    double last = std::numeric_limits<double>::infinity();
    for (double gap = jointGap(); gap > 0 && gap < 0.9 * last; last = std::exchange(gap, jointGap())) {
        projectOnce(island, 0, gap);
    }
}

void relaxStiffSprings(Island& island)
{
    projectOnce(island, 0, widestGap(island.joints, island.motion, island.poses), true);
}

void projectVelocities(Island& island)
{
    const std::vector<ContactPoint> touches =
        island.touchesWhere([](const ContactPoint& touch) { return touch.isTouching(); });
    ConstraintProblem problem(island.motion, island.inverseMass);
    island.addJoints(problem);
    Island::addFrictionless(problem, touches);
    island.solver.solve(problem, island.speedTolerance(touches.size()));
}

} // namespace timestep
