#include "engine/rigid/realtime/realtime_solver.h"

#include "engine/rigid/realtime/bounces.h"
#include "engine/rigid/realtime/soft_springs.h"
#include "engine/rigid/realtime/substeps.h"
#include "engine/rigid/realtime/walls.h"

namespace timestep {

namespace {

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

void RealtimeSolver::chooseSubsteps(const WorldState& world, double dt)
{
    const int last = lastSubsteps_;
    const bool addsSubsteps = world.settings.substeps == 0;
    const int substeps = addsSubsteps ? suitableSubsteps(world, dt) : world.settings.substeps;
    // They fall off slowly, since each change of stiffness shakes a stack, and pumps a taut chain.
    constexpr double memory = 10; // s
    if (const std::pair basis{world.pins.size(), world.gravityStrength() * dt * dt};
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

void RealtimeSolver::step(WorldState& world, double t, double dt, StageTimes* times)
{
    StageTimer timer(times);

    contacts_.findPairs(world, dt);
    timer.finished(StageTimes::Pairs);
    contacts_.findContacts(world, dt);
    chooseSubsteps(world, dt);
    timer.finished(StageTimes::Contacts);

    // Springs that swing once in several substeps are as stiff as one impulse a substep can keep calm.
    const double subDt = dt / lastSubsteps_;
    const bool corrects = world.settings.positionCorrection;
    const bool warmStarts = world.settings.warmStarting;
    const Softness betweenBodies = corrects ? Softness::of(1 / (6 * subDt), 10, subDt) : Softness();
    const Softness againstFixed = corrects ? Softness::of(1 / (3 * subDt), 10, subDt) : Softness();
    // With less damping, a taut bridge shakes itself ever harder.
    const Softness ofPins = corrects ? Softness::of(1 / (4 * subDt), 5, subDt) : Softness();
    thread_local SolverBodies bodies;
    bodies.load(world, subDt);
    SoftPins pins(world, bodies, subDt);
    SoftSprings springs(world, bodies, subDt);
    Bounces bounces(world, contacts_, bodies, pins, t, dt);
    std::vector<ContactRows>& lists = contacts_.lists();

    for (int substep = 0; substep < lastSubsteps_; ++substep) {
        bounces.bounce(t + substep * subDt, subDt);
        bodies.integrateVelocities(warmStarts);
        springs.warmStart();
        timer.finished(StageTimes::Forces);

        pins.warmStart(warmStarts);
        for (ContactRows& list : lists) {
            if (!warmStarts) {
                list.scaleImpulses(0);
            }
            if (substep == 0) {
                list.warmStart(bodies.velocities());
            }
        }
        springs.solve();
        bodies.damp(world);
        pins.solve(ofPins);
        for (std::size_t i = 0; i < lists.size(); ++i) {
            lists[i].solve(bodies.velocities(), static_cast<float>(subDt),
                           ContactSet::isAgainstFixed(i) ? againstFixed : betweenBodies);
        }
        timer.finished(StageTimes::Impulses);

        bodies.integratePositions();
        pins.place();
        timer.finished(StageTimes::Positions);

        pins.relax();
        for (ContactRows& list : lists) {
            list.relax(bodies.velocities(), bodies.lastMoves(), static_cast<float>(subDt));
        }
        timer.finished(StageTimes::Impulses);
    }

    thread_local std::vector<Motion> before;
    before = world.motion;
    for (int i = 0; i < world.ground(); ++i) {
        const Body& body = world.bodies()[i];
        const PackedMotion& travel = bodies.travel(i);
        world.motion[i] = body.isDynamic() ? bodies.motionOf(world, i) : world.motion[i].after(dt);
        contacts_.noteMove(i, std::abs(travel.x) + std::abs(travel.y) +
                                  std::abs(travel.angular) * static_cast<float>(body.swing));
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
