#include "engine/rigid/realtime/soft_springs.h"

namespace timestep {

SoftSprings::SoftSprings(WorldState& world, SolverBodies& bodies, double dt)
    : world_(world), bodies_(bodies), dt_(dt)
{
    // Explicit springs are stable while ω·dt < 2. The sums at a spring's two ends bound ω², by Gershgorin's
    // theorem.
    std::vector<double> sums(world.springs.empty() ? 0 : world.motion.size());
    for (const Spring& spring : world.springs) {
        sums[spring.a] += spring.stiffness * world.bodies()[spring.a].inverseMass.along(length(spring.onA));
        sums[spring.b] += spring.stiffness * world.bodies()[spring.b].inverseMass.along(length(spring.onB));
    }
    for (const Spring& spring : world.springs) {
        placed_.push_back({{}, (sums[spring.a] + sums[spring.b]) * dt * dt > 1});
    }
}

void SoftSprings::apply(const Spring& spring, const Jacobian& jacobian, double impulse)
{
    bodies_.apply(jacobian, impulse, spring.a, world_.bodies()[spring.a].inverseMass, spring.b,
                  world_.bodies()[spring.b].inverseMass);
}

void SoftSprings::warmStart()
{
    for (std::size_t i = 0; i < placed_.size(); ++i) {
        const Spring& spring = world_.springs[i];
        const auto pose = [&](int body, Vec2 anchor) {
            const Motion now = bodies_.motionOf(world_, body);
            return anchor == Vec2{} ? Pose{now.x} : now.pose();
        };
        placed_[i].rows = spring.rows(pose(spring.a, spring.onA), pose(spring.b, spring.onB));
        for (const Spring::Row& row : placed_[i].rows) {
            apply(spring, row.jacobian, dot(spring.lastForce, row.jacobian.linearB) * dt_);
        }
    }
}

/// Each row's whole impulse is λ = −dt·(tension + resistance·s), where s is the speed that λ leaves it with.
void SoftSprings::solve()
{
    for (std::size_t i = 0; i < placed_.size(); ++i) {
        Spring& spring = world_.springs[i];
        const Vec2 lastForce = std::exchange(spring.lastForce, {});
        for (const Spring::Row& row : placed_[i].rows) {
            const Jacobian& jacobian = row.jacobian;
            const double resistance = row.damping + (placed_[i].isImplicit ? dt_ * row.stiffness : 0);
            const double inverseEffectiveMass = jacobian.inverseEffectiveMass(
                world_.bodies()[spring.a].inverseMass, world_.bodies()[spring.b].inverseMass);
            const double applied = dot(lastForce, jacobian.linearB) * dt_;
            const double speedWithout =
                jacobian.speed(bodies_.velocityOf(spring.a), bodies_.velocityOf(spring.b)) -
                applied * inverseEffectiveMass;
            const double force = std::clamp(-(row.tension + resistance * speedWithout) /
                                                (1 + dt_ * resistance * inverseEffectiveMass),
                                            -spring.strongest, spring.strongest);
            apply(spring, jacobian, force * dt_ - applied);
            spring.lastForce = spring.lastForce + jacobian.linearB * force;
        }
    }
}

} // namespace timestep
