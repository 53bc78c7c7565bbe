#include "engine/rigid/realtime/substeps.h"

#include "engine/math/union_find.h"

namespace timestep {

namespace {

constexpr double mostSubsteps = 1024; ///< past this, gravity's share of a substep is lost in a float

// In visits to a body, pair, joint or spring.
constexpr double mostWork = 200'000; ///< a few milliseconds
constexpr double spareWork = 5'000;  ///< too little to notice

/// The most that a body outweighs another that it could bear on, through contacts and joints.
double largestMassRatio(const WorldState& world, const Welded& welded, const ContactSet& contacts)
{
    UnionFind groups(world.motion.size());
    const auto join = [&](int a, int b) {
        if (world.isMovable(a) && world.isMovable(b)) {
            groups.join(a, b);
        }
    };
    for (const ContactSet::Pair& pair : contacts.pairs()) {
        if (pair.list >= 0) {
            join(pair.a, pair.b);
        }
    }
    for (const Joint& joint : world.joints) {
        join(joint.a, joint.b);
    }
    std::vector<Interval> masses(world.motion.size());
    double ratio = 1;
    for (int body = 0; body < world.ground(); ++body) {
        if (world.isMovable(body)) {
            Interval& range = masses[groups.first(body)];
            range.include(welded.wholeOf(world, body).mass);
            ratio = std::max(ratio, range.high / range.low);
        }
    }
    return ratio;
}

/// In rad/s, of the bodies that swing about a joint.
double fastestWhirl(const WorldState& world)
{
    double fastest = 0;
    for (const Joint& joint : world.joints) {
        fastest = std::max(fastest, joint.kind == JointKind::Weld
                                        ? 0
                                        : joint.whirl(world.motion[joint.a], world.motion[joint.b]));
    }
    return fastest;
}

double fastestSpring(const WorldState& world)
{
    double squared = 0;
    for (const Spring& spring : world.springs) {
        const double inverseMass = spring.inverseEffectiveMass(world.bodies()[spring.a].inverseMass,
                                                               world.bodies()[spring.b].inverseMass);
        squared = std::max(squared, spring.isMouseJoint ? 0 : spring.stiffness * inverseMass);
    }
    return std::sqrt(squared);
}

} // namespace

int suitableSubsteps(const WorldState& world, double dt)
{
    return static_cast<int>(std::clamp(
        std::round(30 * dt * std::sqrt(world.gravityStrength() / world.typicalThickness())), 4.0, 64.0));
}

double substepsForJoints(const WorldState& world, const Welded& welded, double dt)
{
    const auto movable = [&](const Joint& joint) { return world.isMovable(joint.a) ? joint.a : joint.b; };
    const auto isInner = [&](const Joint& joint) {
        return world.isMovable(joint.a) && world.isMovable(joint.b);
    };
    const auto armOf = [](const Body& body, Vec2 point) { return body.isDynamic() ? length(point) : 0; };
    UnionFind groups(world.motion.size());
    for (const Joint& joint : world.joints) {
        if (isInner(joint)) {
            groups.join(joint.a, joint.b);
        }
    }
    std::vector<double> masses(world.motion.size());
    std::vector<double> drives(world.motion.size()); // the most force that a motor adds
    std::vector<int> anchors(world.motion.size());
    for (int body = 0; body < world.ground(); ++body) {
        masses[groups.first(body)] += world.bodies()[body].mass;
    }
    for (const Joint& joint : world.joints) {
        anchors[groups.first(movable(joint))] += isInner(joint) ? 0 : 1;
        if (joint.motor) { // one of any strength soon reaches its speed
            const int group = groups.first(movable(joint));
            const double lever = joint.kind == JointKind::Pin ? world.bodies()[movable(joint)].radius : 1;
            drives[group] =
                std::max(drives[group], std::min(joint.motor->strongest / lever, 100 * masses[group]));
        }
    }

    double most = 0;
    for (const Joint& joint : world.joints) {
        if (joint.kind == JointKind::Weld || !world.isMovable(movable(joint))) {
            continue;
        }
        // A joint opens by about its tension × dt² ÷ the lighter mass. A span pulls far harder than its
        // weight.
        const int group = groups.first(movable(joint));
        const double tension =
            drives[group] + masses[group] * world.gravityStrength() *
                                (anchors[group] == 2 ? 2.2 : 1.2 / std::max(1, anchors[group]));
        const Body& a = welded.wholeOf(world, joint.a);
        const Body& b = welded.wholeOf(world, joint.b);
        const double size =
            std::max({armOf(a, joint.onA), armOf(b, joint.onB), world.bodies()[movable(joint)].thickness});
        const double widestGap = std::min(0.02, 0.05 * size);
        most = std::max(most, tension * std::max(a.inverseMass.linear, b.inverseMass.linear) / widestGap);
        if (joint.kind ==
            JointKind::Slider) { // it bends too, under the torque of a load that is far out along it
            constexpr double widestBend = 0.02; // rad
            const double lever = armOf(b, joint.onB) + joint.limits.value_or(Interval()).magnitude() +
                                 world.bodies()[joint.a].radius;
            most = std::max(most, tension * lever * std::max(a.inverseMass.angular, b.inverseMass.angular) /
                                      widestBend);
        }
    }
    return dt * std::sqrt(most);
}

SubstepNeed substepsForLoads(const WorldState& world, const Welded& welded, const ContactSet& contacts,
                             double dt, int fewest)
{
    const auto size = static_cast<double>(world.motion.size() + contacts.pairs().size() +
                                          world.joints.size() + world.springs.size());
    const double affordable = std::min(mostSubsteps, mostWork / size);
    // In a large pile a light body has neighbours to share its load.
    const double bearable = std::clamp(world.ground() / 16.0, 2.0, 16.0);
    const double ratio =
        world.massRatio() > bearable || world.hasWelds() ? largestMassRatio(world, welded, contacts) : 1;
    const double forMasses = fewest * std::sqrt(ratio / bearable);
    // An angle that is swept through in a step is cut finely enough to be stable, and finer where that is
    // cheap.
    const auto toResolve = [&](double angle, double stable, double accurate) {
        return std::max(angle / stable, std::min(angle / accurate, spareWork / size));
    };
    const double forJoints = toResolve(fastestWhirl(world) * dt, 0.5, 0.04);
    // Semi-implicit Euler lets a spring's energy wobble by ω·dt/2 of itself.
    const double forSprings = toResolve(fastestSpring(world) * dt, 0.4, 0.03);

    return {std::max({forMasses, forJoints, std::min(forSprings, affordable)}), affordable, size, ratio};
}

} // namespace timestep
