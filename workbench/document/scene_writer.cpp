#include "workbench/document/scene_json.h"

namespace timestep {

namespace {

OrderedJson rulesJson(const ImpactRules& rules)
{
    OrderedJson json = OrderedJson::object();
    for (const auto& [key, value] : {std::pair{"scale", rules.scale},
                                     {"threshold", rules.threshold},
                                     {"min_event_speed", rules.minEventSpeed}}) {
        if (value) {
            json[key] = *value;
        }
    }
    if (rules.stick) {
        json["stick"] = *rules.stick;
    }
    if (rules.falloff) {
        json["falloff"] = {
            {"from", rules.falloff->from}, {"to", rules.falloff->to}, {"factor", rules.falloff->factor}};
    }
    return json;
}

OrderedJson shapeJson(const ShapeSpec& shape)
{
    OrderedJson json;
    for (const Vec2 point : shape.points) {
        json["polygon"].push_back(toJson(point));
    }
    if (shape.points.empty()) {
        json = shape.radius > 0 ? OrderedJson{{"circle", shape.radius}}
                                : OrderedJson{{"box", toJson(shape.size)}};
    }
    if (shape.at != Vec2{}) {
        json["at"] = toJson(shape.at);
    }
    return json;
}

OrderedJson geometryJson(const JointSpec& joint)
{
    OrderedJson points;
    for (const Vec2 point : joint.points) {
        points.push_back(toJson(point));
    }
    OrderedJson json;
    json[jointKindNames[static_cast<std::size_t>(joint.kind)]] = points.empty() ? toJson(joint.direction)
                                                                 : points.size() == 1 ? points[0]
                                                                                      : points;
    if (joint.length) {
        json["length"] = *joint.length;
    }
    if (joint.limits) {
        json["limits"] = {joint.limits->low, joint.limits->high};
    }
    if (joint.motor) {
        json["motor"] = {{"speed", joint.motor->speed},
                         {joint.kind == JointKind::Pin ? "torque" : "force", joint.motor->strongest}};
        if (joint.motor->keys != MotorSpec::Keys::None) {
            json["motor"]["keys"] = motorKeysNames[static_cast<std::size_t>(joint.motor->keys)];
        }
    }
    return json;
}

OrderedJson cornersJson(const Bounds& area)
{
    return {{"from", {area.x.low, area.y.low}}, {"to", {area.x.high, area.y.high}}};
}

} // namespace

/// The format fixes the defaults, so they can be left out.
OrderedJson bodyJson(const Shared<BodySpec>& body)
{
    OrderedJson json;
    const auto put = [&](const char* key, auto BodySpec::*field, const OrderedJson& value) {
        if ((*body).*field != BodySpec().*field) {
            json[key] = value;
        }
    };
    put("name", &BodySpec::name, body->name);
    for (const ShapeSpec& shape : body->shapes) {
        json["shape"].push_back(shapeJson(shape));
    }
    json["shape"] = body->shapes.size() == 1 ? json["shape"][0] : json["shape"];
    json["position"] = toJson(body->position);
    put("angle", &BodySpec::angle, body->angle);
    put("velocity", &BodySpec::velocity, toJson(body->velocity));
    put("spin", &BodySpec::spin, body->spin);
    put("mass", &BodySpec::mass, body->mass);
    put("restitution", &BodySpec::restitution, body->restitution);
    put("friction", &BodySpec::friction, body->friction);
    put("type", &BodySpec::type, bodyTypeNames[static_cast<std::size_t>(body->type)]);
    put("linear_damping", &BodySpec::linearDamping, body->linearDamping);
    put("angular_damping", &BodySpec::angularDamping, body->angularDamping);
    put("impact", &BodySpec::impact, rulesJson(body->impact));
    put("colour", &BodySpec::colour, colourNames[body->colour.value_or(0)]);
    put("trail", &BodySpec::hasTrail, true);
    return json;
}

std::string writeScene(const Scene& scene)
{
    const auto linkJson = [&](const auto& link, const OrderedJson& rest) {
        OrderedJson json;
        if (!link.name.empty()) {
            json["name"] = link.name;
        }
        json["a"] = scene.nameOf(link.a);
        if (link.b != theWorld) {
            json["b"] = scene.nameOf(link.b);
        }
        json.update(rest);
        return json;
    };
    const auto jointJson = [&](const JointSpec& joint) { return linkJson(joint, geometryJson(joint)); };
    const auto springJson = [&](const SpringSpec& spring) {
        return linkJson(spring, {{"from", toJson(spring.from)},
                                 {"to", toJson(spring.to)},
                                 {"length", spring.length},
                                 {"stiffness", spring.stiffness},
                                 {"damping", spring.damping}});
    };
    const auto zoneJson = [](const Zone& zone) {
        OrderedJson json = cornersJson(zone.area);
        json["impact"] = rulesJson(zone.impact);
        return json;
    };
    return fmt::format(
        R"({{{}{}"impact": {}, "zones": {}, "joints": {}, "springs": {}, "bodies": {}}})",
        scene.stage ? fmt::format(R"("stage": {}, )", cornersJson(*scene.stage).dump()) : "",
        scene.followed ? fmt::format(R"("follow": {}, )", Json(scene.nameOf(*scene.followed)).dump()) : "",
        rulesJson(scene.impact).dump(), listOnLines(scene.zones, zoneJson),
        listOnLines(scene.joints, jointJson), listOnLines(scene.springs, springJson),
        listOnLines(scene.bodies, bodyJson));
}

} // namespace timestep
