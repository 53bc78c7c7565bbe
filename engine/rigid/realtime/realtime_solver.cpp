#include "engine/rigid/realtime/realtime_solver.h"

#include "engine/rigid/realtime/bounces.h"
#include "engine/rigid/realtime/soft_pins.h"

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

void RealtimeSolver::step(World& world, double t, double dt, StageTimes* times)
{
    StageTimer timer(times);

    contacts_.findPairs(world, dt);
    timer.finished(StageTimes::Pairs);
    contacts_.findContacts(world, dt);
    timer.finished(StageTimes::Contacts);

    // Springs that swing once in several substeps are as stiff as one impulse a substep can keep calm.
    const double h = dt / substeps;
    const Softness betweenBodies = corrects ? Softness::of(1 / (6 * h), 10, h) : Softness();
    const Softness againstFixed = corrects ? Softness::of(1 / (3 * h), 10, h) : Softness();
    const Softness ofPins = corrects ? Softness::of(1 / (4 * h), 2, h) : Softness();
    thread_local Movers movers;
    movers.load(world, h);
    SoftPins pins(world, movers, h);
    std::vector<ContactRows>& lists = contacts_.lists();

    for (int substep = 0; substep < substeps; ++substep) {
        movers.accelerate(world, warmStarts);
        timer.finished(StageTimes::Forces);

        pins.warmStart(warmStarts);
        for (ContactRows& list : lists) {
            if (!warmStarts) {
                list.forgetImpulses();
            }
            if (substep == 0) {
                list.warmStart(movers.velocities());
            }
        }
        pins.solve(ofPins);
        for (std::size_t i = 0; i < lists.size(); ++i) {
            lists[i].push(movers.velocities(), static_cast<float>(h),
                          ContactSet::isAgainstFixed(i) ? againstFixed : betweenBodies, fastestPush);
        }
        timer.finished(StageTimes::Impulses);

        movers.move();
        pins.place();
        timer.finished(StageTimes::Positions);

        pins.solve(Softness());
        for (ContactRows& list : lists) {
            list.relax(movers.velocities(), movers.lastMoves(), static_cast<float>(h));
        }
        timer.finished(StageTimes::Impulses);
    }

    thread_local std::vector<Vec2> before;
    before.resize(world.motion.size());
    for (int i = 0; i < world.ground(); ++i) {
        const Body& body = world.bodies()[i];
        const Quad& travel = movers.travel(i);
        before[i] = world.motion[i].x;
        world.motion[i] = body.isDynamic() ? movers.motionOf(world, i) : world.motion[i].after(dt);
        contacts_.noteMove(i, std::abs(travel.x) + std::abs(travel.y) +
                                  std::abs(travel.turn) * static_cast<float>(body.swing));
    }
    timer.finished(StageTimes::Positions);
    bounceArrivals(world, contacts_, t, dt);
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

int suitableSubsteps(const World& world, double dt)
{
    return static_cast<int>(
        std::clamp(std::round(30 * dt * std::sqrt(world.gravity / typicalThickness(world))), 4.0, 64.0));
}

} // namespace timestep
