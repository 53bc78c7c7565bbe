#include "lessons/rigid/rigid_model.h"

#include "lessons/common/drawing.h"
#include "lessons/rigid/rigid_picture.h"
#include "workbench/lesson/part_signals.h"

namespace timestep {

namespace {

/// The points at which each other body touches `body`, as one force on it at their centre of pressure.
std::map<int, ContactForce> summedByBody(const std::vector<ContactForce>& contacts, int body)
{
    std::map<int, ContactForce> sums;
    for (const ContactForce& contact : contacts) {
        ContactForce& sum = sums[contact.a.index == body ? contact.b.index : contact.a.index];
        const double weight = length(contact.force);
        sum.point =
            sum.point + (contact.point - sum.point) * (weight / (weight + length(sum.force) + 1e-300));
        sum.normal = weight >= length(sum.force) ? contact.normal : sum.normal;
        sum.force = sum.force + contact.force * (contact.b.index == body ? 1 : -1);
    }
    return sums;
}

struct SceneReading : Totals {
    double overlap;
};

auto declaredSignals()
{
    return Signals{
        Signal("energy", tr("Energy"), "J", [](auto& m) { return m.energy(); }),
        Signal("kinetic", tr("Kinetic energy"), "J", [](auto& m) { return m.kinetic; }),
        Signal("momentum_x", tr("Momentum along x"), "kg·m/s", [](auto& m) { return m.momentum.x; }),
        Signal("momentum_y", tr("Momentum along y"), "kg·m/s", [](auto& m) { return m.momentum.y; }),
        Signal("angular_momentum", tr("Angular momentum"), "kg·m²/s",
               [](auto& m) { return m.angularMomentum; }),
        Signal("joint_gap", tr("Widest gap at a joint"), "m", [](auto& m) { return m.jointGap; }),
        Signal("overlap", tr("Deepest overlap"), "m", [](auto& m) { return m.overlap; }),
    };
}

} // namespace

std::vector<SignalSpec> sceneSignals()
{
    std::vector<SignalSpec> specs = declaredSignals().specs;
    for (SignalSpec& spec : specs) {
        spec.leastSpan = spec.unit == "m" ? 0 : 1e-4;
    }
    return specs;
}

RigidModel::RigidModel(const Shared<Scene>& scene, const RigidSettings& p,
                       Shared<std::vector<SignalSpec>> partSignals, const WorldSettings& settings)
    : world_(scene, settings), partSignals_(partSignals ? std::move(partSignals) : std::vector<SignalSpec>()),
      dt_(p.dt), trails_(world_)
{
    set(p);
    stage_ = stageOf(world_);
    startEnergy_ = world_.totals().energy();
}

void RigidModel::set(const RigidSettings& p)
{
    pushStrength_ = p.push;
    world_.adjust(p.over(world_.settings()));
}

std::map<int, Vec2> RigidModel::pushes() const
{
    static const std::map<std::string, Vec2> directions{
        {"left", {-1, 0}}, {"right", {1, 0}}, {"up", {0, 1}}, {"down", {0, -1}}};
    std::map<int, Vec2> forces;
    for (const auto& [key, body] : keysDown_) {
        if (const Vec2 way = directions.at(key);
            !world_.scene().hasMotorOn(way.x != 0 ? MotorSpec::Keys::LeftRight : MotorSpec::Keys::UpDown)) {
            forces[body] = forces[body] + way * (pushStrength_ * world_.body({body}).mass);
        }
    }
    return forces;
}

SceneWorld RigidModel::pushed(SceneWorld world) const
{
    for (const auto& [body, force] : pushes()) {
        world.applyForce({body}, force);
    }
    return world;
}

void RigidModel::step(double t, double dt)
{
    for (const auto& [body, force] : pushes()) {
        world_.applyForce({body}, force);
    }
    try {
        world_.setTime(t);
        world_.step(dt);
    } catch (const TooCrowded&) {
        fail(t, tr("had too many bodies near each other"));
        return;
    }
    if (realtime() != nullptr && realtime()->isShortOfSubsteps()) {
        shortcuts_.noteTooFewSubsteps(t);
    }

    trails_.note(world_);

    constexpr std::size_t mostSparks = 24;
    std::erase_if(recent_, [&](const Event& event) { return time() - event.t > sparkLife; });
    for (const Event& event : world_.state().events) {
        lostInImpacts_ += event.energyLost;
        shortcuts_.note(event);
        if (world_.bodyCount() < 20 && recent_.size() < mostSparks && event.type == Event::Type::Impact &&
            event.speed > 0.3) {
            recent_.push_back(event);
        }
    }
}

void RigidModel::drag(const Drag& drag)
{
    if (!world_.contains(hand_)) {
        const auto body = drag.to ? world_.bodyAt(*drag.to, pointerReach(stage_)) : std::nullopt;
        hand_ = body && world_.body(*body).mass > 0 ? world_.addMouseJoint({*body, *drag.to}) : hand_;
    } else if (drag.to) {
        world_.setTarget(hand_, *drag.to);
    } else {
        world_.remove(hand_);
    }
}

void RigidModel::key(const KeyChange& change)
{
    if (change.down && change.body.value_or(0) < world_.bodyCount()) {
        keysDown_[change.key] = change.body.value_or(0);
    } else {
        keysDown_.erase(change.key);
    }
    const auto isDown = [&](const char* key) { return keysDown_.contains(key) ? 1 : 0; };
    world_.drive(MotorSpec::Keys::LeftRight, isDown("right") - isDown("left"));
    world_.drive(MotorSpec::Keys::UpDown, isDown("up") - isDown("down"));
}

void RigidModel::drop(const Drop& drop)
{
    if (world_.scene().bodies.size() < Scene::mostBodies) {
        const double before = world_.totals().energy();
        world_.drop(drop.body);
        startEnergy_ += world_.totals().energy() - before;
    }
}

std::vector<SignalSpec> signalsOfBodies(const std::vector<std::string>& names)
{
    std::vector<SignalSpec> specs;
    for (int body = 0; body < std::ssize(names); ++body) {
        std::ranges::copy(signalsOfBody(names[body], body), std::back_inserter(specs));
    }
    return specs;
}

std::vector<SignalSpec> afterSceneSignals(const std::vector<SignalSpec>& partSignals)
{
    std::vector<SignalSpec> specs = sceneSignals();
    specs.insert(specs.end(), partSignals.begin(), partSignals.end());
    return specs;
}

void RigidModel::sample(Row& row) const
{
    sampleSignals(declaredSignals, SceneReading{world_.totals(), world_.overlap()}, row);
    sampleOwn(row);
    sampleParts(*partSignals_, world_, dt_, row);
}

double RigidModel::magnitude() const
{
    double largest = 0;
    for (const Motion& now : world_.state().motion) {
        largest = std::max({largest, std::abs(now.x.x), std::abs(now.x.y), std::abs(now.v.x),
                            std::abs(now.v.y), std::abs(now.spin)});
    }
    return largest;
}

std::size_t RigidModel::heapBytes() const
{
    return world_.bytes() + trails_.bytes() + recent_.size() * sizeof(Event);
}

const Instant* RigidModel::instant() const
{
    return realtime() != nullptr ? nullptr : world_.exactSolver()->lastInstant().get();
}

void RigidModel::drawForcesOn(Frame& frame, int body) const
{
    const double mass = world_.state().bodies()[body].mass;
    const auto show = [&, typical = 2 * mass * std::max(world_.state().gravityStrength(), 5.0)](
                          Vec2 at, Vec2 force, const std::string& name) {
        frame.add(
            Arrow{Role::Force, at, force, typical, fmt::format("{} {}", name, quantity(length(force), "N"))});
    };
    const Vec2 centre = world_.state().motion[body].x;
    show(centre, {0, -mass * world_.state().gravityStrength()}, tr("weight"));
    show(centre, pushes()[body], tr("push"));

    for (const auto& [other, sum] : summedByBody(world_.contacts(BodyId{body}), body)) {
        const Vec2 normal = sum.normal * dot(sum.force, sum.normal);
        show(sum.point, normal, tr("normal"));
        if (length(sum.force - normal) > 1e-3 * length(normal)) {
            show(sum.point, sum.force - normal, tr("friction"));
        }
    }
    const std::vector<JointLoad> loads = world_.loads();
    const std::array names{tr("pin"), tr("weld"), tr("rod"), tr("tension"), tr("slider")};
    for (std::size_t i = 0; i < world_.state().joints.size(); ++i) {
        const Joint& joint = world_.state().joints[i];
        const std::string& name = names[static_cast<std::size_t>(joint.kind)];
        const Vec2 onB = world_.state().motion[joint.b].pose().toWorld(joint.onB);
        if (joint.a == body) {
            show(loads[i].point, loads[i].force, name);
        } else if (joint.b == body && joint.pulleys) {
            const Vec2 leg = (*joint.pulleys)[1].at - onB;
            show(onB, leg * (length(loads[i].force) / length(leg)), name);
        } else if (joint.b == body) {
            show(joint.kind == JointKind::Slider ? loads[i].point : onB, -loads[i].force, name);
        }
    }
    for (const Spring& spring : world_.state().springs) {
        if (spring.a == body || spring.b == body) {
            const Spring::Pull pull =
                spring.pull(world_.state().motion[spring.a], world_.state().motion[spring.b]);
            show(spring.a == body ? pull.from : pull.to, pull.force * (spring.a == body ? 1 : -1),
                 spring.isMouseJoint ? tr("hand") : tr("spring"));
        }
    }
}

/// It goes sideways with the body that it follows, and up or down only to keep that in sight.
Bounds RigidModel::presentStage() const
{
    const std::optional<int> body = world_.scene().followed;
    if (!body) {
        return stage_;
    }
    const Vec2 start = world_.scene().bodies[*body]->position;
    const Vec2 now = world_.state().motion[*body].x;
    Interval inSight{stage_.y.middle() - 0.3 * stage_.y.size(), stage_.y.middle() + 0.3 * stage_.y.size()};
    inSight.include(stage_.y.clamp(start.y));
    const double centred = std::min(1.0, time() / 2); // by degrees, from where it is edited
    const Vec2 shift{now.x - std::lerp(stage_.x.clamp(start.x), stage_.x.middle(), centred * (2 - centred)),
                     now.y - inSight.clamp(now.y)};
    return {{stage_.x.low + shift.x, stage_.x.high + shift.x},
            {stage_.y.low + shift.y, stage_.y.high + shift.y}};
}

void RigidModel::drawPresent(Frame& frame, std::span<const int> selected) const
{
    frame.stage = presentStage();
    trails_.draw(frame, world_);
    drawWorld(frame, world_, world_.state().motion, selected);
    drawSparks(frame, recent_, time());
    shortcuts_.addTo(frame);
    const auto isOnBody = [places = std::make_shared<const SceneWorld>(world_),
                           reach = pointerReach(stage_)](Vec2 point) {
        const auto body = places->bodyAt(point, reach);
        return body && places->body(*body).mass > 0;
    };
    frame.handles.push_back({.key = "grab", .covers = isOnBody, .atPointer = true});

    const Totals sums = world_.totals();
    frame.energy = {{{tr("gravitational"), sums.gravitational},
                     {tr("kinetic"), sums.kinetic},
                     {tr("lost in impacts"), lostInImpacts_, true}},
                    startEnergy_ + sums.work};
    if (!world_.scene().springs.empty()) {
        frame.energy.parts.insert(frame.energy.parts.begin() + 1, {tr("elastic"), sums.elastic});
    }
}

} // namespace timestep
