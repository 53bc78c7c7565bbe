#include "engine/rigid/realtime/soft_springs.h"

namespace timestep {

SoftSprings::SoftSprings(WorldState& world, SolverBodies& bodies, const Sleep& sleep, double dt)
    : bodies_(bodies), dt_(dt)
{
    // Explicit springs are stable while ω·dt < 2. The sums at a spring's two ends bound ω², by Gershgorin's
    // theorem.
    std::vector<double> sums(world.springs.empty() ? 0 : world.motion.size());
    for (const Spring& spring : world.springs) {
        sums[spring.a] += spring.stiffness * world.bodies()[spring.a].inverseMass.along(length(spring.onA));
        sums[spring.b] += spring.stiffness * world.bodies()[spring.b].inverseMass.along(length(spring.onB));
    }
    for (Spring& spring : world.springs) {
        if (!sleep.holds(spring)) {
            placed_.push_back({&spring, (sums[spring.a] + sums[spring.b]) * dt * dt > 1});
        }
    }
}

void SoftSprings::warmStart()
{
    const auto pose = [&](int body, Vec2 anchor) {
        const Motion now = bodies_.placeOf(body);
        return anchor == Vec2{} ? Pose{now.x} : now.pose();
    };
    for (Placed& placed : placed_) {
        const Spring& spring = *placed.spring;
        placed.rows = spring.rows(pose(spring.a, spring.onA), pose(spring.b, spring.onB));
        for (Spring::Row& row : placed.rows) {
            row.jacobian = bodies_.carried(row.jacobian, spring.a, spring.b);
            bodies_.apply(row.jacobian, dot(spring.lastForce, row.jacobian.linearB) * dt_, spring.a,
                          spring.b);
        }
    }
}

/// Each row's whole impulse is λ = −dt·(tension + resistance·s), where s is the speed that λ leaves it with.
void SoftSprings::solve()
{
    for (const Placed& placed : placed_) {
        Spring& spring = *placed.spring;
        const Vec2 lastForce = std::exchange(spring.lastForce, {});
        for (const Spring::Row& row : placed.rows) {
            const Jacobian& jacobian = row.jacobian;
            const double resistance = row.damping + (placed.isImplicit ? dt_ * row.stiffness : 0);
            const double inverseEffectiveMass = bodies_.coupling(jacobian, jacobian, spring.a, spring.b);
            const double applied = dot(lastForce, jacobian.linearB) * dt_;
            const double speedWithout =
                bodies_.speed(jacobian, spring.a, spring.b) - applied * inverseEffectiveMass;
            const double force = std::clamp(-(row.tension + resistance * speedWithout) /
                                                (1 + dt_ * resistance * inverseEffectiveMass),
                                            -spring.strongest, spring.strongest);
            bodies_.apply(jacobian, force * dt_ - applied, spring.a, spring.b);
            spring.lastForce = spring.lastForce + jacobian.linearB * force;
        }
    }
}

} // namespace timestep
