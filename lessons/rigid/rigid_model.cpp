#include "lessons/rigid/rigid_model.h"

#include "engine/collide/broad_phase.h"
#include "engine/rigid/body_signals.h"
#include "engine/rigid/realtime/substeps.h"
#include "lessons/common/drawing.h"
#include "lessons/rigid/rigid_parameters.h"
#include "lessons/rigid/rigid_picture.h"

namespace timestep {

namespace {

/// The points at which each other body touches `body`, as one force on it at their centre of pressure.
std::map<int, ContactForce> summedByBody(const std::vector<ContactForce>& contacts, int body)
{
    std::map<int, ContactForce> sums;
    for (const ContactForce& contact : contacts) {
        ContactForce& sum = sums[contact.a == body ? contact.b : contact.a];
        const double weight = length(contact.force);
        sum.point =
            sum.point + (contact.point - sum.point) * (weight / (weight + length(sum.force) + 1e-300));
        sum.force = sum.force + contact.force * (contact.b == body ? 1 : -1);
    }
    return sums;
}

} // namespace

RigidModel::RigidModel(const Shared<Scene>& scene, const Parameters& p,
                       Shared<std::vector<SignalSpec>> bodySignals)
    : world_(scene), bodySignals_(bodySignals ? std::move(bodySignals) : std::vector<SignalSpec>()),
      stage_(stageOf(world_)), dt_(p.number("dt"))
{
    set(p);
    startEnergy_ = world_.totals().energy();
}

void RigidModel::set(const Parameters& p)
{
    world_.gravity = p.contains("gravity") ? p.number("gravity") : world_.gravity;
    world_.rules = chosenRules(p);
    if (world_.restitution) {
        followRestitution(p);
    }
    pushStrength_ = p.contains("push") ? p.number("push") : 0;
    const bool wantsRealtime = p.contains("solver") && p.choice("solver") == "realtime";
    if (wantsRealtime != (realtime() != nullptr)) {
        solver_ = wantsRealtime ? decltype(solver_)(RealtimeSolver()) : ExactSolver();
    }
    if (auto* solver = std::get_if<RealtimeSolver>(&solver_)) {
        solver->substeps =
            p.number("substeps") > 0 ? static_cast<int>(p.number("substeps")) : suitableSubsteps(world_, dt_);
        solver->addsSubsteps = p.number("substeps") == 0;
        solver->warmStarts = p.isOn("warm_starting");
        solver->corrects = p.isOn("correction");
    } else {
        std::get<ExactSolver>(solver_).policy = chosenPolicy(p);
    }
}

void RigidModel::step(double t, double dt)
{
    static const std::map<std::string, Vec2> ways{
        {"left", {-1, 0}}, {"right", {1, 0}}, {"up", {0, 1}}, {"down", {0, -1}}};
    world_.pushes.clear();
    for (const auto& [key, body] : keysDown_) {
        world_.pushes[body] =
            world_.pushes[body] + ways.at(key) * (pushStrength_ * world_.bodies()[body].mass);
    }
    try {
        std::visit([&](auto& solver) { solver.step(world_, t, dt); }, solver_);
    } catch (const TooCrowded&) {
        fail(t, tr("had too many bodies near each other"));
        return;
    }
    t_ = t + dt;
    if (realtime() != nullptr && realtime()->isShortOfSubsteps()) {
        shortcuts_.noteTooFewSubsteps(t);
    }

    constexpr std::size_t mostSparks = 24;
    std::erase_if(recent_, [&](const Event& event) { return t_ - event.t > sparkLife; });
    for (const Event& event : world_.events) {
        lostInHits_ += event.energyLost;
        shortcuts_.note(event);
        if (world_.ground() < 20 && recent_.size() < mostSparks && event.type == Event::Type::Impact &&
            event.speed > 0.3) {
            recent_.push_back(event);
        }
    }
}

void RigidModel::drag(const Drag& drag)
{
    drag.to ? world_.hold(*drag.to, pointerReach(stage_)) : world_.letGo();
}

void RigidModel::key(const KeyChange& change)
{
    if (change.down && change.body.value_or(0) < world_.ground()) {
        keysDown_[change.key] = change.body.value_or(0);
    } else {
        keysDown_.erase(change.key);
    }
}

std::vector<SignalSpec> sceneSignals()
{
    return {{"energy", tr("Energy"), "J"},
            {"kinetic", tr("Kinetic energy"), "J"},
            {"momentum_x", tr("Momentum along x"), "kg·m/s"},
            {"momentum_y", tr("Momentum along y"), "kg·m/s"},
            {"angular_momentum", tr("Angular momentum"), "kg·m²/s"},
            {"joint_gap", tr("Widest gap at a pin"), "m"},
            {"overlap", tr("Deepest overlap"), "m"}};
}

std::vector<SignalSpec> signalsOfBodies(const std::vector<std::string>& names)
{
    std::vector<SignalSpec> specs;
    for (int body = 0; body < std::ssize(names); ++body) {
        std::ranges::copy(signalsOfBody(names[body], body), std::back_inserter(specs));
    }
    return specs;
}

std::vector<SignalSpec> afterSceneSignals(const std::vector<SignalSpec>& bodySignals)
{
    std::vector<SignalSpec> specs = sceneSignals();
    specs.insert(specs.end(), bodySignals.begin(), bodySignals.end());
    return specs;
}

void RigidModel::sample(Row& row) const
{
    const World::Totals sums = world_.totals();
    const double overlap = t_ == 0 ? world_.deepestOverlap()
                                   : std::visit([](const auto& solver) { return solver.overlap(); }, solver_);
    row = {sums.energy(),        sums.kinetic,  sums.momentum.x, sums.momentum.y,
           sums.angularMomentum, sums.jointGap, overlap};
    for (const SignalSpec& signal : *bodySignals_) {
        row.push_back(valueOf(signal, world_));
    }
}

std::size_t RigidModel::heapBytes() const
{
    return world_.bytes() + recent_.size() * sizeof(Event) +
           std::visit([](const auto& solver) { return solver.bytes(); }, solver_);
}

const Instant* RigidModel::instant() const
{
    return realtime() != nullptr ? nullptr : std::get<ExactSolver>(solver_).lastInstant().get();
}

void RigidModel::drawForcesOn(Frame& frame, int body) const
{
    const double mass = world_.bodies()[body].mass;
    const auto show = [&, typical = 2 * mass * std::max(world_.gravity, 5.0)](Vec2 at, Vec2 force,
                                                                              const std::string& name) {
        frame.add(
            Arrow{Role::Force, at, force, typical, fmt::format("{} {}", name, quantity(length(force), "N"))});
    };
    const Vec2 centre = world_.motion[body].x;
    show(centre, {0, -mass * world_.gravity}, tr("weight"));
    show(centre, world_.pushes.contains(body) ? world_.pushes.at(body) : Vec2{}, tr("push"));

    for (const auto& [other, sum] :
         summedByBody(realtime() != nullptr ? contactForces(world_, *realtime(), dt_, body)
                                            : contactForces(world_, std::get<ExactSolver>(solver_), body),
                      body)) {
        show(sum.point, sum.force, tr("contact"));
    }
    for (const Pin& pin : world_.pins) {
        if (pin.a == body || pin.b == body) {
            show(world_.motion[pin.a].pose().toWorld(pin.onA), pin.force() * (pin.b == body ? 1 : -1),
                 tr("pin"));
        }
    }
    for (const Spring& spring : world_.springs) {
        if (spring.a == body || spring.b == body) {
            const Spring::Pull pull = spring.pull(world_.motion[spring.a], world_.motion[spring.b]);
            show(spring.a == body ? pull.from : pull.to, pull.force * (spring.a == body ? 1 : -1),
                 &spring == world_.hand() ? tr("hand") : tr("spring"));
        }
    }
}

void RigidModel::drawPresent(Frame& frame, std::optional<int> selected) const
{
    frame.stage = stage_;
    drawWorld(frame, world_, world_.motion, selected);
    drawSparks(frame, recent_, t_);
    shortcuts_.addTo(frame);
    const auto isOnBody = [places = std::make_shared<const World>(world_),
                           reach = pointerReach(stage_)](Vec2 point) {
        const auto body = places->bodyAt(point, reach);
        return body && places->bodies()[*body].isDynamic();
    };
    frame.handles.push_back({.key = "grab", .covers = isOnBody, .atPointer = true});

    const World::Totals sums = world_.totals();
    frame.energy = {{{tr("gravitational"), sums.gravitational},
                     {tr("kinetic"), sums.kinetic},
                     {tr("lost in hits"), lostInHits_, true}},
                    startEnergy_};
    if (!world_.scene().springs.empty()) {
        frame.energy.parts.insert(frame.energy.parts.begin() + 1, {tr("elastic"), sums.elastic});
    }
}

} // namespace timestep
