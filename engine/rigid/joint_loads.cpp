#include "engine/rigid/joint_loads.h"

#include "engine/rigid/exact/constraint_solver.h"

namespace timestep {

std::vector<JointLoad> jointLoads(const WorldState& world, const std::vector<Joint>& joints)
{
    std::vector<JointLoad> loads;
    for (const Joint& joint : joints) {
        const Motion& a = world.motion[joint.a];
        const JointRows rows = joint.rows(a, world.motion[joint.b]);
        JointLoad& load = loads.emplace_back(JointLoad{joint.id, a.pose().toWorld(joint.onA)});
        for (int i = 0; i < (joint.pulleys ? 1 : rows.count);
             ++i) { // a pulley that a body has met is no part of the rope
            load.force = load.force + rows[i].jacobian.linearA * joint.reaction[i];
            load.torque += rows[i].jacobian.angularA * joint.reaction[i];
        }
        load.torque -= cross(load.point - a.x, load.force);
    }
    for (const Spring& spring : world.springs) {
        const Spring::Pull pull = spring.pull(world.motion[spring.a], world.motion[spring.b]);
        loads.push_back({spring.id, pull.from, pull.force});
    }
    return loads;
}

/// The problem's velocities stand for accelerations here, and its impulses for forces.
std::vector<Joint> withWeldReactions(const WorldState& world, const std::vector<ContactForce>& contacts,
                                     const std::map<int, ExternalForce>& pushes)
{
    std::vector<Motion> accelerations;
    std::vector<InverseMass> inverseMasses;
    for (std::size_t i = 0; const Body& body : world.bodies()) {
        const Motion& now = world.motion[i++];
        const Vec2 fall = body.isDynamic() ? world.settings.gravity : Vec2{};
        accelerations.push_back(
            {now.x, now.angle, fall - now.v * body.linearDamping, -now.spin * body.angularDamping});
        inverseMasses.push_back(body.inverseMass);
    }
    const auto exert = [&](int a, Vec2 onA, int b, Vec2 onB, Vec2 forceOnB) {
        inverseMasses[a].applyImpulse(accelerations[a], -forceOnB, onA);
        inverseMasses[b].applyImpulse(accelerations[b], forceOnB, onB);
    };
    for (const auto& [body, push] : pushes) {
        exert(world.ground(), {}, body, world.motion[body].x, push.force);
        accelerations[body].spin += push.torque * inverseMasses[body].angular;
    }
    for (const ContactForce& contact : contacts) {
        exert(contact.a.index, contact.point, contact.b.index, contact.point, contact.force);
    }
    for (const Spring& spring : world.springs) {
        const Spring::Pull pull = spring.pull(world.motion[spring.a], world.motion[spring.b]);
        exert(spring.a, pull.from, spring.b, pull.to, spring.lastForce);
    }

    std::vector<Joint> joints = world.joints;
    std::vector<std::pair<Joint*, std::size_t>> welds;
    ConstraintProblem problem(accelerations, inverseMasses);
    for (Joint& joint : joints) {
        const Motion& a = world.motion[joint.a];
        const Motion& b = world.motion[joint.b];
        const JointRows rows = joint.rows(a, b);
        if (joint.kind != JointKind::Weld) {
            for (int i = 0; i < rows.count; ++i) {
                rows[i].jacobian.apply(joint.reaction[i], accelerations[joint.a], inverseMasses[joint.a],
                                       accelerations[joint.b], inverseMasses[joint.b]);
            }
            continue;
        }
        // Its two points have one acceleration, of which −ω²·arm is centripetal.
        const Vec2 outward = turned(joint.onB, b.pose().rotation) * square(b.spin) -
                             turned(joint.onA, a.pose().rotation) * square(a.spin);
        const std::size_t first = welds.emplace_back(&joint, problem.addJoint(joint, rows, 0)).second;
        problem.rows[first].target = outward.x;
        problem.rows[first + 1].target = outward.y;
    }
    ConstraintSolver().solve(problem, 1e-10);
    for (const auto& [weld, first] : welds) {
        problem.keepReaction(*weld, first, 1);
    }
    return joints;
}

} // namespace timestep
