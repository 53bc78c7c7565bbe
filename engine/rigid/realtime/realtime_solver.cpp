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

void RealtimeSolver::forget(const WorldState& world, const std::vector<bool>& bodies)
{
    sleep_.fitTo(world);
    contacts_.forget(world, bodies);
    isStill_ = false;
}

void RealtimeSolver::disturb(const WorldState& world, int body)
{
    isStill_ = false;
    if (world.bodies()[body].isDynamic()) {
        sleep_.disturb(body);
    } else if (body != world.ground()) {
        sleep_.disturbAround(world, contacts_, body);
    }
}

void RealtimeSolver::noteSleepers(const WorldState& world)
{
    contacts_.setSleepers(world, [this](int body) { return sleep_.holds(body); });
    isPlanStale_ = true;
}

void RealtimeSolver::takeInChanges(WorldState& world)
{
    std::vector<bool> regrouped;
    if (std::exchange(revision_, world.revision()) != world.revision()) {
        sleep_.fitTo(world);
        regrouped = welded_.regroup(world);
        isPlanStale_ = true;
    }
    welded_.gather(world, [this](int body) { return contacts_.hasJumped(body); });
    if (!regrouped.empty()) {
        contacts_.forget(world, regrouped);
    }
    if (sleep_.wake()) {
        noteSleepers(world);
    }
}

void RealtimeSolver::chooseSubsteps(const WorldState& world, double dt)
{
    const int last = lastSubsteps_;
    const bool addsSubsteps = world.settings.substeps == 0;
    const int substeps = addsSubsteps ? suitableSubsteps(world, dt) : world.settings.substeps;
    // They fall off slowly, since each change of stiffness shakes a stack, and pumps a taut chain.
    constexpr double memory = 10; // s
    if (const std::pair basis{world.revision(), world.gravityStrength() * dt * dt};
        std::exchange(jointBasis_, basis) != basis) {
        substepsForJoints_ = substepsForJoints(world, welded_, dt);
    }
    SubstepNeed need =
        addsSubsteps ? substepsForLoads(world, welded_, contacts_, dt, substeps) : SubstepNeed{0, 0, 0, 1};
    landings_.startStep(need.size, need.massRatio, slowestImpact(world, dt));
    need.wanted = std::max(need.wanted, addsSubsteps ? substepsForJoints_ : 0);
    wantedSubsteps_ = std::min(need.affordable, std::max(wantedSubsteps_ / (1 + dt / memory), need.wanted));
    lastSubsteps_ = std::max(substeps, static_cast<int>(std::round(wantedSubsteps_)));
    isShortOfSubsteps_ = need.wanted > 1.5 * lastSubsteps_ && need.wanted > need.affordable;
    if (last != lastSubsteps_) {
        for (ContactRows& list : contacts_.lists()) {
            list.scaleImpulses(static_cast<float>(last) / static_cast<float>(lastSubsteps_));
        }
    }
}

void RealtimeSolver::wakeTheTouched(const WorldState& world)
{
    for (const int body : contacts_.touchedSleepers()) {
        sleep_.disturb(body);
    }
    if (sleep_.wake()) {
        noteSleepers(world);
    }
}

void RealtimeSolver::step(WorldState& world, double t, double dt, StageTimes* times)
{
    world.events.clear();
    if (isStill_) {
        return;
    }
    StageTimer timer(times);
    takeInChanges(world);

    contacts_.findPairs(world, dt);
    timer.finished(StageTimes::Pairs);
    contacts_.findContacts(world, welded_, dt);
    wakeTheTouched(world);
    if (std::exchange(isPlanStale_, false)) {
        plan_ = JointPlan(world, welded_, sleep_);
    }
    chooseSubsteps(world, dt);
    timer.finished(StageTimes::Contacts);

    // Springs that swing once in several substeps are as stiff as one impulse a substep can keep calm.
    const double subDt = dt / lastSubsteps_;
    const bool corrects = world.settings.positionCorrection;
    const bool warmStarts = world.settings.warmStarting;
    const Softness betweenBodies = corrects ? Softness::of(1 / (6 * subDt), 10, subDt) : Softness();
    const Softness againstFixed = corrects ? Softness::of(1 / (3 * subDt), 10, subDt) : Softness();
    // With less damping, a taut bridge shakes itself ever harder.
    const Softness ofJoints = corrects ? Softness::of(1 / (4 * subDt), 5, subDt) : Softness();
    thread_local SolverBodies bodies;
    bodies.load(world, welded_, sleep_, subDt);
    SoftJoints joints(world, welded_, plan_, bodies, subDt);
    SoftSprings springs(world, bodies, sleep_, subDt);
    Bounces bounces(world, contacts_, bodies, joints, t, dt);
    const std::span<ContactRows> lists = contacts_.awakeLists();

    for (int substep = 0; substep < lastSubsteps_; ++substep) {
        bounces.bounce(t + substep * subDt, subDt);
        bodies.integrateVelocities(warmStarts);
        springs.warmStart();
        timer.finished(StageTimes::Forces);

        joints.warmStart(warmStarts);
        for (ContactRows& list : lists) {
            if (!warmStarts) {
                list.scaleImpulses(0);
            }
            if (substep == 0) {
                list.warmStart(bodies.velocities());
            }
        }
        springs.solve();
        bodies.damp();
        landings_.settle(bounces, lists, bodies, joints, subDt);
        joints.solve(ofJoints);
        for (std::size_t i = 0; i < lists.size(); ++i) {
            lists[i].solve(bodies.velocities(), static_cast<float>(subDt),
                           ContactSet::isAgainstFixed(i) ? againstFixed : betweenBodies);
        }
        timer.finished(StageTimes::Impulses);

        bodies.integratePositions();
        timer.finished(StageTimes::Positions);

        joints.relax(slowestImpact(world, dt));
        for (ContactRows& list : lists) {
            list.relax(bodies.velocities(), bodies.lastMoves(), static_cast<float>(subDt));
        }
        timer.finished(StageTimes::Impulses);
    }

    const std::vector<Event> stops = joints.finish(t);
    thread_local std::vector<Motion> before;
    before = world.motion;
    keepMotion(world, bodies, dt);
    timer.finished(StageTimes::Positions);

    bounces.finish();
    world.events.insert(world.events.begin(), stops.begin(), stops.end());
    if (stopAtWalls(world, contacts_, before)) {
        welded_.gather(world, [this](int body) { return contacts_.hasJumped(body); });
    }
    if (world.settings.sleep && sleep_.settle(world, contacts_, dt)) {
        noteSleepers(world);
    }
    timer.finished(StageTimes::Impulses);
}

void RealtimeSolver::keepMotion(WorldState& world, const SolverBodies& bodies, double dt)
{
    isStill_ = world.settings.sleep;
    for (int i = 0; i < world.ground(); ++i) {
        const Body& body = world.bodies()[i];
        if (sleep_.holds(i) || body.type == BodyType::Static) {
            continue;
        }
        Motion& now = world.motion[i];
        now = body.isDynamic() ? bodies.after(now, i) : now.after(dt);
        isStill_ = isStill_ && !body.isDynamic() && now.v == Vec2{} && now.spin == 0;

        const PackedMotion& travel = bodies.travel(i);
        const Vec2 offset = welded_.offsetOf(i);
        const float turn = std::abs(travel.angular);
        const float shift = std::abs(travel.x) + std::abs(travel.y) +
                            turn * static_cast<float>(std::abs(offset.x) + std::abs(offset.y));
        contacts_.noteMove(i, shift + turn * static_cast<float>(body.swing));
        sleep_.noteMove(i, shift + turn * static_cast<float>(body.radius));
    }
    for (const Welded::Group& group : welded_.groups()) {
        welded_.scatter(world, group,
                        group.whole.isDynamic() ? bodies.after(group.motion, group.carrier)
                                                : world.motion[group.carrier]);
    }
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
