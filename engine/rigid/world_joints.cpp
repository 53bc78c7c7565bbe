#include "engine/rigid/world.h"

#include <algorithm>

namespace timestep {

namespace {

using Fault = BadArgument::Fault;

template <class Joints>
auto findJoint(Joints& joints, JointId id)
{
    const auto found = std::ranges::lower_bound(joints, id, {}, &Anchors::id);
    return found != joints.end() && found->id == id ? found : joints.end();
}

void checkMotor(const Motor& motor)
{
    require(std::isfinite(motor.speed), "a motor's speed must be finite");
    require(isNonNegative(motor.strongest), "a motor's strength must not be negative");
}

} // namespace

Anchors World::anchorsOf(BodyId a, Vec2 onA, BodyId b, Vec2 onB) const
{
    require(isFinite(onA) && isFinite(onB), "a joint's points must be finite");
    require(a != b, "a joint needs two different bodies", Fault::SameEnds);
    const int first = a == BodyId() ? state_.ground() : slotOf(a);
    const int second = b == BodyId() ? state_.ground() : slotOf(b);
    return {first, second, state_.motion[first].pose().toLocal(onA),
            state_.motion[second].pose().toLocal(onB)};
}

JointId World::attach(Joint joint)
{
    require(!joint.limits || joint.limits->contains(0.0), "a joint's limits must include 0, where it starts");
    checkMotor(joint.motor.value_or(Motor()));
    joint.angle = state_.motion[joint.b].angle - state_.motion[joint.a].angle;
    disturbed_.push_back(std::min(disturb(joint.a), disturb(joint.b)));
    jointsAreStrained_ = true;
    return state_.add(joint);
}

JointId World::attach(const Spring& spring)
{
    disturb(spring.a);
    disturb(spring.b);
    return state_.add(spring);
}

JointId World::addPin(const PinDef& def)
{
    Joint pin{anchorsOf(def.a, def.point, def.b, def.point)};
    pin.limits = def.limits;
    pin.motor = def.motor;
    return attach(pin);
}

JointId World::addWeld(const WeldDef& def)
{
    return attach(Joint{anchorsOf(def.a, def.point, def.b, def.point), JointKind::Weld});
}

JointId World::addRod(const RodDef& def)
{
    Joint rod{anchorsOf(def.a, def.from, def.b, def.to), JointKind::Rod};
    rod.length = length(def.to - def.from);
    require(rod.length > 0, "a rod's ends must be apart");
    return attach(rod);
}

JointId World::addRope(const RopeDef& def)
{
    const std::vector<Vec2>& path = def.path;
    require(path.size() >= 2, "a rope needs two ends");
    Joint rope{anchorsOf(def.a, path.front(), def.b, path.back()), JointKind::Rope};
    const double whole = pathLength(path);
    const double slack = def.length.value_or(whole) - whole;
    require(std::isfinite(slack) && whole + slack > 0, "a rope's length must be positive");
    require(slack >= -1e-9 * whole, "a rope cannot be shorter than its path");

    const double firstLeg = length(path[1] - path[0]);
    const double lastLeg = length(path.back() - path[path.size() - 2]);
    rope.length = std::max(0.0, slack) + firstLeg;
    if (path.size() > 2) {
        require(firstLeg > 0 && lastLeg > 0, "a rope's ends must be apart from its pulleys");
        rope.length += lastLeg;
        rope.pulleys = {Pulley{path[1], std::min(firstLeg / 2, state_.bodies()[rope.a].radius)},
                        Pulley{path[path.size() - 2], std::min(lastLeg / 2, state_.bodies()[rope.b].radius)}};
    }
    return attach(rope);
}

JointId World::addSlider(const SliderDef& def)
{
    require(isPositive(length(def.direction)), "a slider needs a direction");
    const Vec2 point = body(def.a).position;
    Joint slider{anchorsOf(def.a, point, def.b, point), JointKind::Slider};
    slider.axis = state_.motion[slider.b].pose().unturned(def.direction / length(def.direction));
    slider.limits = def.limits;
    slider.motor = def.motor;
    return attach(slider);
}

JointId World::addSpring(const SpringDef& def)
{
    const double rest = def.length.value_or(length(def.to - def.from));
    require(isNonNegative(rest) && isNonNegative(def.stiffness) && isNonNegative(def.damping),
            "a spring's length, stiffness and damping must not be negative");
    return attach(Spring{anchorsOf(def.a, def.from, def.b, def.to), rest, def.stiffness, def.damping});
}

JointId World::addMouseJoint(const MouseJointDef& def)
{
    constexpr double omega = 20; // rad/s
    constexpr double dampingRatio = 0.8;
    const double strongest = 500 + 10 * state_.gravityStrength(); // m/s²
    const double mass = body(def.body).mass;
    return attach(Spring{anchorsOf(def.body, def.point, {}, def.point), 0, mass * omega * omega,
                         2 * dampingRatio * mass * omega, mass * strongest, true});
}

void World::setTarget(JointId mouseJoint, Vec2 target)
{
    const auto spring = findJoint(state_.springs, mouseJoint);
    require(spring != state_.springs.end() && spring->isMouseJoint,
            "the world has no mouse joint with that id", Fault::UnknownId);
    require(isFinite(target), "a target must be finite");
    spring->onB = target;
    disturb(spring->a);
}

void World::setMotor(JointId id, const Motor& motor)
{
    const auto joint = findJoint(state_.joints, id);
    require(joint != state_.joints.end() &&
                (joint->kind == JointKind::Pin || joint->kind == JointKind::Slider),
            "the world has no pin or slider with that id", Fault::UnknownId);
    checkMotor(motor);
    if (joint->motor != motor) {
        disturb(joint->a);
        disturb(joint->b);
        state_.setMotor(*joint, motor);
    }
}

bool World::contains(JointId id) const
{
    return findJoint(state_.joints, id) != state_.joints.end() ||
           findJoint(state_.springs, id) != state_.springs.end();
}

void World::remove(JointId id)
{
    require(contains(id), "the world has no joint with that id", Fault::UnknownId);
    if (const auto joint = findJoint(state_.joints, id); joint != state_.joints.end()) {
        disturbed_.push_back(std::min(disturb(joint->a), disturb(joint->b))); // the two can now collide
        state_.remove(joint);
    } else {
        const auto spring = findJoint(state_.springs, id);
        disturb(spring->a);
        disturb(spring->b);
        state_.springs.erase(spring);
    }
}

std::vector<JointLoad> World::loads() const
{
    return realtimeSolver() != nullptr && state_.hasWelds()
               ? jointLoads(state_, withWeldReactions(state_, contacts(), lastForces_))
               : jointLoads(state_, state_.joints);
}

JointLoad World::load(JointId id) const
{
    require(contains(id), "the world has no joint with that id", Fault::UnknownId);
    const std::vector<JointLoad> all = loads();
    return *std::ranges::find(all, id, &JointLoad::id);
}

} // namespace timestep
