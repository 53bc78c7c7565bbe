#include "engine/rigid/queries.h"

#include "engine/collide/broad_phase.h"
#include "engine/collide/sweep.h"

namespace timestep {

std::optional<RayHit> firstRayHit(const WorldState& world, Vec2 from, Vec2 to, std::uint32_t mask)
{
    std::optional<RayHit> first;
    for (const Fixture& fixture : world.fixtures()) {
        const Body& body = world.bodies()[fixture.body];
        const Motion& now = world.motion[fixture.body];
        if (!body.exists || body.isSensor || (body.filter.category & mask) == 0 ||
            length(nearestOnSegment(now.x, from, to) - now.x) > body.radius) {
            continue;
        }
        // A ray is a point that is swept, here in the body's own frame.
        const Pose pose = now.pose();
        const auto hit =
            fixture.shape.hull.contains(pose.toLocal(from))
                ? std::nullopt
                : sweep(Hull::circle(pose.toLocal(from), 0), pose.unturned(to - from), fixture.shape.hull);
        if (hit && (!first || hit->fraction < first->fraction)) {
            first = {world.idOf(fixture.body), from + (to - from) * hit->fraction,
                     turned(hit->normal, pose.rotation), hit->fraction};
        }
    }
    return first;
}

std::optional<int> nearestBody(const WorldState& world, Vec2 point, double reach, int except)
{
    const Convex pointer(Hull::circle({}, 0));
    std::optional<int> found;
    for (const Fixture& fixture : world.fixtures()) {
        const Body& body = world.bodies()[fixture.body];
        const Motion& now = world.motion[fixture.body];
        if (body.exists && fixture.body != except &&
            length(now.x - point) <= body.swing + fixture.shape.outer + reach) {
            if (const double gap = manifoldOf(fixture.shape, now.pose(), pointer, {point}, 0).separation;
                gap <= reach) {
                reach = std::max(gap, 0.0);
                found = fixture.body;
            }
        }
    }
    return found;
}

Totals totalsOf(const WorldState& world, std::span<const Motion> motion)
{
    Totals sums;
    for (int i = 0; i < world.ground(); ++i) {
        const Body& body = world.bodies()[i];
        const Motion& now = motion[i];
        sums.kinetic += body.kineticEnergy(now);
        sums.mass += body.mass;
        sums.moment = sums.moment + now.x * body.mass;
        sums.momentum = sums.momentum + now.v * body.mass;
        sums.angularMomentum += body.mass * cross(now.x, now.v) + body.inertia * now.spin;
    }
    sums.gravitational = -dot(world.settings.gravity, sums.moment);
    for (const Spring& spring : world.springs) {
        sums.elastic += spring.isMouseJoint ? 0 : spring.energy(motion[spring.a], motion[spring.b]);
    }
    for (const Joint& joint : world.joints) {
        const double lever = world.bodies()[world.bodies()[joint.a].isDynamic() ? joint.a : joint.b].radius;
        sums.jointGap = std::max(sums.jointGap, joint.gap(motion[joint.a], motion[joint.b], lever));
        sums.work += joint.work;
    }
    return sums;
}

double deepestOverlap(const WorldState& world)
{
    std::vector<Bounds> boxes;
    for (const Fixture& fixture : world.fixtures()) {
        boxes.push_back(world.boundsOf(fixture, world.motion[fixture.body].pose()));
    }
    double deepest = 0;
    for (const auto& [first, second] : overlappingPairs(boxes, std::vector<std::uint8_t>(boxes.size(), 1))) {
        const Fixture& a = world.fixtures()[first];
        const Fixture& b = world.fixtures()[second];
        if (world.mayCollide(a.body, b.body)) {
            deepest = std::max(deepest, -manifoldOf(a.shape, world.motion[a.body].pose(), b.shape,
                                                    world.motion[b.body].pose(), 0)
                                             .separation);
        }
    }
    return deepest;
}

} // namespace timestep
