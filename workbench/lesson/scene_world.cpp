#include "workbench/lesson/scene_world.h"

#include "engine/collide/broad_phase.h"
#include "engine/math/union_find.h"

namespace timestep {

namespace {

BodyDef definitionOf(const BodySpec& spec)
{
    BodyDef def{.type = spec.type,
                .position = spec.position,
                .angle = spec.angle * degree,
                .velocity = spec.velocity,
                .angularVelocity = spec.spin,
                .mass = spec.mass,
                .restitution = spec.restitution,
                .friction = spec.friction,
                .linearDamping = spec.linearDamping,
                .angularDamping = spec.angularDamping,
                .rules = spec.impact};
    std::ranges::transform(spec.shapes, std::back_inserter(def.shape), &ShapeSpec::shape);
    return def;
}

void addJoint(World& world, const JointSpec& spec)
{
    const BodyId a{spec.a};
    const BodyId b{spec.b};
    const std::optional<Motor> motor =
        spec.motor ? std::optional(Motor{spec.motor->keys == MotorSpec::Keys::None ? spec.motor->speed : 0,
                                         spec.motor->strongest})
                   : std::nullopt;
    switch (spec.kind) {
    case JointKind::Pin:
        world.addPin({a, b, spec.points[0],
                      spec.limits
                          ? std::optional(Interval{spec.limits->low * degree, spec.limits->high * degree})
                          : std::nullopt,
                      motor});
        break;
    case JointKind::Weld:
        world.addWeld({a, b, spec.points[0]});
        break;
    case JointKind::Rod:
        world.addRod({a, b, spec.points[0], spec.points[1]});
        break;
    case JointKind::Rope:
        world.addRope({a, b, spec.points, std::max(spec.length.value_or(0), pathLength(spec.points))});
        break;
    case JointKind::Slider:
        world.addSlider({a, b, spec.direction, spec.limits, motor});
    }
}

/// The two legs of a figure seen from the side cannot be eased apart, since their joints hold them together.
/// So a linkage that starts overlapping itself never collides with itself.
void letLinkedPartsOverlap(World& world)
{
    const WorldState& state = world.state();
    UnionFind linkages(state.motion.size());
    std::vector<bool> isLinked(state.motion.size());
    for (const Joint& joint : state.joints) {
        if (state.bodies()[joint.a].isDynamic() && state.bodies()[joint.b].isDynamic()) {
            linkages.join(joint.a, joint.b);
            isLinked[joint.a] = isLinked[joint.b] = true;
        }
    }
    std::vector<Bounds> boxes;
    for (const Fixture& fixture : state.fixtures()) {
        boxes.push_back(isLinked[fixture.body] ? fixture.shape.boundsAt(state.motion[fixture.body].pose())
                                               : Bounds());
    }
    std::vector<bool> overlaps(state.motion.size());
    for (const auto& [first, second] : overlappingPairs(boxes, std::vector<std::uint8_t>(boxes.size(), 1))) {
        const Fixture& a = state.fixtures()[first];
        const Fixture& b = state.fixtures()[second];
        if (linkages.first(a.body) == linkages.first(b.body) && state.mayCollide(a.body, b.body) &&
            manifoldOf(a.shape, state.motion[a.body].pose(), b.shape, state.motion[b.body].pose(), 0)
                    .separation < -0.1 * std::min(a.shape.inner, b.shape.inner)) {
            overlaps[linkages.first(a.body)] = true;
        }
    }
    for (int body = 0; body < state.ground(); ++body) {
        if (overlaps[linkages.first(body)]) {
            world.setFilter({body}, {.group = 1 + linkages.first(body)});
        }
    }
}

} // namespace

SceneWorld::SceneWorld(Shared<Scene> scene, const WorldSettings& settings) : scene_(std::move(scene))
{
    static_assert(BodyId{theWorld} == BodyId());
    adjust(settings);
    for (const Shared<BodySpec>& spec : scene_->bodies) {
        add(definitionOf(*spec));
    }
    for (const SpringSpec& spec : scene_->springs) {
        addSpring({{spec.a}, {spec.b}, spec.from, spec.to, spec.length, spec.stiffness, spec.damping});
    }
    for (const JointSpec& spec : scene_->joints) {
        addJoint(*this, spec);
    }
    for (const Zone& zone : scene_->zones) {
        addZone(zone);
    }
    if (!scene_->joints.empty()) {
        letLinkedPartsOverlap(*this);
    }
    prepare();
}

void SceneWorld::drop(const Shared<BodySpec>& body)
{
    add(definitionOf(*body));
    scene_.edit([&](Scene& scene) { scene.bodies.push_back(body); });
}

void SceneWorld::drive(MotorSpec::Keys keys, double share)
{
    for (std::size_t i = 0; i < scene_->joints.size(); ++i) {
        if (const auto& motor = scene_->joints[i].motor; motor && motor->keys == keys) {
            setMotor(state().joints[i].id, {share * motor->speed, motor->strongest});
        }
    }
}

void SceneWorld::adjust(WorldSettings settings)
{
    const auto prefer = [&](auto rule) {
        settings.rules.*rule = scene_->impact.*rule ? scene_->impact.*rule : settings.rules.*rule;
    };
    prefer(&ImpactRules::scale);
    prefer(&ImpactRules::threshold);
    prefer(&ImpactRules::minEventSpeed);
    prefer(&ImpactRules::stick);
    prefer(&ImpactRules::falloff);
    configure(settings);
}

} // namespace timestep
