#include "workbench/lesson/scene_world.h"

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
        addPin({{spec.a}, {spec.b}, spec.pin});
    }
    for (const Zone& zone : scene_->zones) {
        addZone(zone);
    }
    prepare();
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
