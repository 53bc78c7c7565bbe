#include "engine/rigid/realtime/realtime_solver.h"

#include "engine/rigid/realtime/bounces.h"
#include "engine/rigid/realtime/soft_springs.h"
#include "engine/rigid/realtime/substeps.h"
#include "engine/rigid/realtime/walls.h"

namespace timestep {

namespace {

constexpr float fastestPush = 2; // m/s, out of an overlap

class StageTimer {
public:
    explicit StageTimer(StageTimes* times) : times_(times) { finished(StageTimes::Count); }

    void finished(StageTimes::Stage stage)
    {
        if (times_ != nullptr) {
            const auto before = std::exchange(last_, std::chrono::steady_clock::now());
            if (stage < StageTimes::Count) {
                times_->seconds[stage] += std::chrono::duration<double>(last_ - before).count();
            }
        }
    }

private:
    StageTimes* times_;
    std::chrono::steady_clock::time_point last_;
};

} // namespace

void RealtimeSolver::chooseSubsteps(const World& world, double dt)
{
    const int last = lastSubsteps_;
    // They fall off slowly, since each change of stiffness shakes a stack, and pumps a taut chain.
    constexpr double memory = 10; // s
    if (const std::pair basis{world.pins.size(), world.gravity * dt * dt};
        std::exchange(pinBasis_, basis) != basis) {
        substepsForPins_ = substepsForPins(world, dt);
    }
    SubstepNeed need = addsSubsteps ? substepsForLoads(world, contacts_, dt, substeps) : SubstepNeed{0, 0};
    need.wanted = std::max(need.wanted, addsSubsteps ? substepsForPins_ : 0);
    wantedSubsteps_ = std::min(need.affordable, std::max(wantedSubsteps_ / (1 + dt / memory), need.wanted));
    lastSubsteps_ = std::max(substeps, static_cast<int>(std::round(wantedSubsteps_)));
    isShortOfSubsteps_ = need.wanted > 1.5 * lastSubsteps_ && need.wanted > need.affordable;
    if (last != lastSubsteps_) {
        for (ContactRows& list : contacts_.lists()) {
            list.scaleImpulses(static_cast<float>(last) / static_cast<float>(lastSubsteps_));
        }
    }
}

void RealtimeSolver::step(World& world, double t, double dt, StageTimes* times)
{
    StageTimer timer(times);

    contacts_.findPairs(world, dt);
    timer.finished(StageTimes::Pairs);
    contacts_.findContacts(world, dt);
    chooseSubsteps(world, dt);
    timer.finished(StageTimes::Contacts);

    // Springs that swing once in several substeps are as stiff as one impulse a substep can keep calm.
    const double h = dt / lastSubsteps_;
    const Softness betweenBodies = corrects ? Softness::of(1 / (6 * h), 10, h) : Softness();
    const Softness againstFixed = corrects ? Softness::of(1 / (3 * h), 10, h) : Softness();
    // With less damping, a taut bridge shakes itself ever harder.
    const Softness ofPins = corrects ? Softness::of(1 / (4 * h), 5, h) : Softness();
    thread_local Movers movers;
    movers.load(world, h);
    SoftPins pins(world, movers, h);
    SoftSprings springs(world, movers, h);
    Bounces bounces(world, contacts_, movers, pins, t, dt);
    std::vector<ContactRows>& lists = contacts_.lists();

    for (int substep = 0; substep < lastSubsteps_; ++substep) {
        bounces.bounce(t + substep * h, h);
        movers.accelerate(warmStarts);
        springs.warmStart();
        timer.finished(StageTimes::Forces);

        pins.warmStart(warmStarts);
        for (ContactRows& list : lists) {
            if (!warmStarts) {
                list.scaleImpulses(0);
            }
            if (substep == 0) {
                list.warmStart(movers.velocities());
            }
        }
        springs.solve();
        movers.damp(world);
        pins.solve(ofPins);
        for (std::size_t i = 0; i < lists.size(); ++i) {
            lists[i].push(movers.velocities(), static_cast<float>(h),
                          ContactSet::isAgainstFixed(i) ? againstFixed : betweenBodies, fastestPush);
        }
        timer.finished(StageTimes::Impulses);

        movers.move();
        pins.place();
        timer.finished(StageTimes::Positions);

        pins.relax();
        for (ContactRows& list : lists) {
            list.relax(movers.velocities(), movers.lastMoves(), static_cast<float>(h));
        }
        timer.finished(StageTimes::Impulses);
    }

    thread_local std::vector<Motion> before;
    before = world.motion;
    for (int i = 0; i < world.ground(); ++i) {
        const Body& body = world.bodies()[i];
        const Quad& travel = movers.travel(i);
        world.motion[i] = body.isDynamic() ? movers.motionOf(world, i) : world.motion[i].after(dt);
        contacts_.noteMove(i, std::abs(travel.x) + std::abs(travel.y) +
                                  std::abs(travel.turn) * static_cast<float>(body.swing));
    }
    timer.finished(StageTimes::Positions);
    bounces.finish();
    stopAtWalls(world, contacts_, before);
    timer.finished(StageTimes::Impulses);
}

double RealtimeSolver::overlap() const
{
    double deepest = 0;
    for (const ContactRows& list : contacts_.lists()) {
        deepest = std::max(deepest, list.deepestOverlap());
    }
    return deepest;
}

} // namespace timestep
