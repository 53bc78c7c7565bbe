#include "engine/rigid/realtime/soft_springs.h"

namespace timestep {

SoftSprings::SoftSprings(World& world, Movers& movers, double h) : world_(world), movers_(movers), h_(h)
{
    // Explicit springs are stable while ω·h < 2. The sums at a spring's two ends bound ω², by Gershgorin's
    // theorem.
    std::vector<double> sums(world.springs.empty() ? 0 : world.motion.size());
    for (const Spring& spring : world.springs) {
        sums[spring.a] += spring.stiffness * world.bodies()[spring.a].mobility.along(length(spring.onA));
        sums[spring.b] += spring.stiffness * world.bodies()[spring.b].mobility.along(length(spring.onB));
    }
    for (const Spring& spring : world.springs) {
        placed_.push_back({{}, (sums[spring.a] + sums[spring.b]) * h * h > 1});
    }
}

void SoftSprings::apply(const Spring& spring, const Jacobian& jacobian, double impulse)
{
    movers_.apply(jacobian, impulse, spring.a, world_.bodies()[spring.a].mobility, spring.b,
                  world_.bodies()[spring.b].mobility);
}

void SoftSprings::warmStart()
{
    for (std::size_t i = 0; i < placed_.size(); ++i) {
        const Spring& spring = world_.springs[i];
        const auto pose = [&](int body, Vec2 anchor) {
            const Motion now = movers_.motionOf(world_, body);
            return anchor == Vec2{} ? Pose{now.x} : now.pose();
        };
        placed_[i].rows = spring.rows(pose(spring.a, spring.onA), pose(spring.b, spring.onB));
        for (const Spring::Row& row : placed_[i].rows) {
            apply(spring, row.jacobian, dot(spring.lastForce, row.jacobian.linearB) * h_);
        }
    }
}

/// Each row's whole impulse is λ = −h·(tension + resistance·s), where s is the speed that λ leaves it with.
void SoftSprings::solve()
{
    for (std::size_t i = 0; i < placed_.size(); ++i) {
        Spring& spring = world_.springs[i];
        const Vec2 lastForce = std::exchange(spring.lastForce, {});
        for (const Spring::Row& row : placed_[i].rows) {
            const Jacobian& jacobian = row.jacobian;
            const double resistance = row.damping + (placed_[i].isImplicit ? h_ * row.stiffness : 0);
            const double inverseMass =
                jacobian.inverseMass(world_.bodies()[spring.a].mobility, world_.bodies()[spring.b].mobility);
            const double applied = dot(lastForce, jacobian.linearB) * h_;
            const double speedWithout =
                jacobian.speed(movers_.velocityOf(spring.a), movers_.velocityOf(spring.b)) -
                applied * inverseMass;
            const double force =
                std::clamp(-(row.tension + resistance * speedWithout) / (1 + h_ * resistance * inverseMass),
                           -spring.strongest, spring.strongest);
            apply(spring, jacobian, force * h_ - applied);
            spring.lastForce = spring.lastForce + jacobian.linearB * force;
        }
    }
}

} // namespace timestep
