#include "engine/rigid/realtime/landing_passes.h"

#include <numeric>

namespace timestep {

/// A pass takes about 1/ratio of what is left of a landing's speed, so a few would do no good.
void LandingPasses::startStep(double size, double massRatio, double slowestImpact)
{
    reserve_ = std::min(fullReserve, reserve_ + refill);
    size_ = size;
    tolerance_ = slowestImpact / (50 * massRatio);
    isAffordable_ = size > 0 && reserve_ >= size * std::max(400.0, 8 * massRatio);
}

void LandingPasses::settle(const Bounces& bounces, std::span<ContactRows> lists, SolverBodies& bodies,
                           SoftJoints& joints, double dt)
{
    // A landing closes its gap in one substep, and stops in the next.
    const bool isLanding = isAffordable_ && bounces.isAnyLanding(dt);
    if (!std::exchange(wasLanding_, isLanding) && !isLanding) {
        return;
    }
    std::vector<ContactRows> trials;
    const auto isInUse = [](const ContactRows& list) { return !list.blocks().empty(); };
    std::ranges::copy_if(lists, std::back_inserter(trials), isInUse);
    for (ContactRows& trial : trials) {
        trial.scaleImpulses(0);
    }
    makePasses(trials, bodies, joints, static_cast<float>(dt));
    for (auto trial = trials.begin(); ContactRows & list : lists) {
        if (isInUse(list)) {
            list.countImpulsesOf(*trial++);
        }
    }
}

void LandingPasses::makePasses(std::span<ContactRows> trials, SolverBodies& bodies, SoftJoints& joints,
                               float dt)
{
    const std::span<PackedMotion> velocities(bodies.velocities(), bodies.count());
    const std::vector<PackedMotion> noMoves(velocities.size());
    std::vector<int> everyBody(velocities.size());
    std::iota(everyBody.begin(), everyBody.end(), 0);

    const auto agree = [this](const PackedMotion& before, const PackedMotion& after) {
        return std::abs(after.x - before.x) + std::abs(after.y - before.y) < tolerance_;
    };
    std::vector<PackedMotion> before;
    while (size_ > 0 && reserve_ >= size_ && !std::ranges::equal(before, velocities, agree)) {
        reserve_ -= size_;
        before.assign(velocities.begin(), velocities.end());
        bodies.apartFromContacts(everyBody, [&] {
            for (ContactRows& trial : trials) {
                trial.solve(velocities.data(), dt, {});
                trial.relax(velocities.data(), noMoves.data(), dt);
            }
        });
        joints.passImpactOn();
    }
}

} // namespace timestep
