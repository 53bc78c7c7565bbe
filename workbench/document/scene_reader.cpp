#include "engine/math/bad_argument.h"
#include "workbench/document/scene_json.h"
#include "workbench/text/names.h"

#include <set>

namespace timestep {

namespace {

constexpr Interval anySpeed{0, 1e12};
constexpr Interval anyFactor{0, 1e6};

/// Reads the member `key`, if it is there, into `target`.
template <class Target>
void readInto(const Members& members, const char* key, Target& target, Interval limits)
{
    members.optional(key, [&](const Json& json) {
        if constexpr (std::is_same_v<Target, Vec2>) {
            target = asPair(json, limits);
        } else {
            target = asNumber(json, limits);
        }
    });
}

ImpactRules readRules(const Json& json)
{
    const Members members(json, {"scale", "threshold", "stick", "min_event_speed", "falloff"});
    ImpactRules rules;
    readInto(members, "scale", rules.scale, anyFactor);
    readInto(members, "threshold", rules.threshold, anySpeed);
    readInto(members, "min_event_speed", rules.minEventSpeed, anySpeed);
    members.optional("stick", [&](const Json& on) { rules.stick = asSwitch(on); });
    members.optional("falloff", [&](const Json& given) {
        const Members parts(given, {"from", "to", "factor"});
        Falloff& falloff = rules.falloff.emplace();
        parts.required("from", [&](const Json& speed) { falloff.from = asNumber(speed, anySpeed); });
        parts.required("to", [&](const Json& speed) {
            falloff.to = asNumber(speed, {falloff.from, anySpeed.high});
        });
        parts.required("factor", [&](const Json& factor) { falloff.factor = asNumber(factor, anyFactor); });
    });
    return rules;
}

ShapeSpec readShape(const Json& json)
{
    const Members members(json, {"circle", "box", "polygon", "at"});
    if (std::ranges::count_if(std::array{"circle", "box", "polygon"},
                              [&](const char* key) { return members.has(key); }) != 1) {
        throw Refusal(tr(R"(needs just one of "circle", "box" and "polygon")"));
    }
    ShapeSpec shape;
    readInto(members, "circle", shape.radius, Scene::sizes);
    readInto(members, "box", shape.size, Scene::sizes);
    readInto(members, "at", shape.at, Scene::places);
    members.optional("polygon", [&](const Json& points) {
        forEachItem(points, Scene::mostPoints,
                    [&](const Json& point) { shape.points.push_back(asPair(point, Scene::places)); });
        try {
            Hull::polygon(shape.points);
        } catch (const BadArgument&) {
            throw Refusal(tr("a polygon must be convex, and have some area"));
        }
    });
    return shape;
}

} // namespace

BodySpec readBody(const Json& json)
{
    const Members members(json, {"name", "shape", "position", "angle", "velocity", "spin", "mass",
                                 "restitution", "friction", "type", "linear_damping", "angular_damping",
                                 "impact", "colour", "trail"});
    BodySpec body;
    members.optional("name", [&](const Json& name) { checkName(body.name = asText(name)); });
    members.required("shape", [&](const Json& shape) {
        if (shape.is_array() && !shape.empty()) {
            forEachItem(shape, Scene::mostShapes,
                        [&](const Json& part) { body.shapes.push_back(readShape(part)); });
        } else {
            body.shapes = {readShape(shape)};
        }
    });
    members.optional("type", [&](const Json& type) {
        body.type = static_cast<BodyType>(
            findName(asText(type), {bodyTypeNames.begin(), bodyTypeNames.end()}, tr("type")));
    });
    readInto(members, "position", body.position, Scene::places);
    readInto(members, "angle", body.angle, Scene::places);
    readInto(members, "velocity", body.velocity, Scene::places);
    readInto(members, "spin", body.spin, Scene::places);
    readInto(members, "mass", body.mass, Scene::masses);
    readInto(members, "restitution", body.restitution, {0, 1});
    readInto(members, "friction", body.friction, anyFactor);
    readInto(members, "linear_damping", body.linearDamping, anyFactor);
    readInto(members, "angular_damping", body.angularDamping, anyFactor);
    members.optional("impact", [&](const Json& rules) { body.impact = readRules(rules); });
    members.optional("colour", [&](const Json& colour) {
        body.colour = findName(asText(colour), {colourNames.begin(), colourNames.end()}, tr("colour"));
    });
    members.optional("trail", [&](const Json& on) { body.hasTrail = asSwitch(on); });
    return body;
}

namespace {

MotorSpec readMotor(const Json& json, const char* strength)
{
    const Members members(json, {"speed", strength, "keys"});
    MotorSpec motor;
    members.required("speed", [&](const Json& speed) { motor.speed = asNumber(speed, Scene::places); });
    members.required(strength, [&](const Json& most) { motor.strongest = asNumber(most, Scene::forces); });
    members.optional("keys", [&](const Json& keys) {
        motor.keys = static_cast<MotorSpec::Keys>(
            findName(asText(keys), {motorKeysNames.begin(), motorKeysNames.end()}, tr("pair of keys")));
    });
    return motor;
}

void readGeometry(const Json& json, JointSpec& joint)
{
    if (joint.kind == JointKind::Slider) {
        joint.direction = asPair(json, Scene::places);
    } else if (joint.kind == JointKind::Pin || joint.kind == JointKind::Weld) {
        joint.points = {asPair(json, Scene::places)};
    } else {
        forEachItem(json, joint.kind == JointKind::Rod ? 2 : Scene::mostPoints,
                    [&](const Json& point) { joint.points.push_back(asPair(point, Scene::places)); });
        if (joint.points.size() < 2) {
            throw Refusal(tr("needs a point for each end"));
        }
    }
}

class SceneReader {
public:
    Scene read(const Json& json)
    {
        const Members members(json, {"bodies", "joints", "springs", "zones", "impact", "stage", "follow"});
        const auto each = [&](const char* key, std::size_t most, void (SceneReader::*add)(const Json&)) {
            members.optional(key, [&](const Json& list) {
                forEachItem(list, most, [&](const Json& item) { (this->*add)(item); });
            });
        };
        each("bodies", Scene::mostBodies, &SceneReader::addBody);
        each("joints", Scene::mostBodies, &SceneReader::addJoint);
        each("springs", Scene::mostBodies, &SceneReader::addSpring);
        each("zones", Scene::mostZones, &SceneReader::addZone);
        members.optional("impact", [&](const Json& rules) { scene_.impact = readRules(rules); });
        members.optional("stage", [&](const Json& stage) {
            scene_.stage = readCorners(Members(stage, {"from", "to"}));
        });
        members.optional("follow", [&](const Json& name) { scene_.followed = bodyNamed(name); });
        return std::move(scene_);
    }

private:
    static Bounds readCorners(const Members& members)
    {
        Bounds bounds;
        for (const char* key : {"from", "to"}) {
            members.required(key, [&](const Json& corner) { bounds.include(asPair(corner, Scene::places)); });
        }
        return bounds;
    }

    void addBody(const Json& json)
    {
        std::string name;
        for (const auto& member : asObject(json).items()) {
            name = lowerCase(trimmed(member.key())) == "name" && member.value().is_string()
                       ? asText(member.value())
                       : name;
        }
        const int number =
            scene_.add(name.empty() ? readBody(json) : naming(quote(name), [&] { return readBody(json); }));
        if (!numbers_.emplace(scene_.nameOf(number), number).second) {
            throw Refusal(tr("the name {} is used twice", quote(name)));
        }
        if ((shapeCount_ += scene_.bodies.back()->shapes.size()) > Scene::mostShapes) {
            throw Refusal(tr("a scene can have at most {} shapes", Scene::mostShapes));
        }
    }

    int bodyNamed(const Json& json) const
    {
        if (const auto exact = numbers_.find(asText(json)); exact != numbers_.end()) {
            return exact->second;
        }
        std::vector<std::string> names(scene_.bodies.size());
        for (const auto& [name, number] : numbers_) {
            names[number] = name;
        }
        return static_cast<int>(findName(asText(json), names, tr("body")));
    }

    template <class Link>
    Link readEnds(const Members& members)
    {
        Link link;
        members.required("a", [&](const Json& name) { link.a = bodyNamed(name); });
        members.optional("b", [&](const Json& name) { link.b = bodyNamed(name); });
        members.optional("name", [&](const Json& name) {
            checkName(link.name = asText(name));
            if (!link.name.empty() && !linkNames_.insert(link.name).second) {
                throw Refusal(tr("the name {} is used twice", quote(link.name)));
            }
        });
        if (link.a == link.b) {
            throw Refusal(tr("{} cannot be tied to itself", quote(scene_.nameOf(link.a))));
        }
        return link;
    }

    void addJoint(const Json& json)
    {
        const Members members(
            json, {"name", "a", "b", "pin", "weld", "rod", "rope", "slider", "length", "limits", "motor"});
        const auto has = [&](const char* key) { return members.has(key); };
        if (std::ranges::count_if(jointKindNames, has) != 1) {
            throw Refusal(tr(R"(needs just one of "pin", "weld", "rod", "rope" and "slider")"));
        }
        auto& joint = scene_.joints.emplace_back(readEnds<JointSpec>(members));
        const auto* const key = std::ranges::find_if(jointKindNames, has);
        joint.kind = static_cast<JointKind>(key - jointKindNames.begin());
        if (!joint.canBeDriven() && (has("limits") || has("motor"))) {
            throw Refusal(tr("only a pin or a slider can have limits or a motor"));
        }
        if (joint.kind != JointKind::Rope && has("length")) {
            throw Refusal(tr("only a rope can be given a length"));
        }

        members.required(*key, [&](const Json& geometry) { readGeometry(geometry, joint); });
        readInto(members, "length", joint.length, {0, 1e12});
        members.optional("limits", [&](const Json& limits) {
            const Vec2 ends = asPair(limits, Scene::places);
            joint.limits = {ends.x, ends.y};
        });
        members.optional("motor", [&](const Json& motor) {
            joint.motor = readMotor(motor, joint.kind == JointKind::Pin ? "torque" : "force");
        });
        checkJoint(joint);
    }

    void addSpring(const Json& json)
    {
        const Members members(json, {"name", "a", "b", "from", "to", "length", "stiffness", "damping"});
        auto& spring = scene_.springs.emplace_back(readEnds<SpringSpec>(members));
        members.required("from", [&](const Json& point) { spring.from = asPair(point, Scene::places); });
        members.required("to", [&](const Json& point) { spring.to = asPair(point, Scene::places); });
        members.required("stiffness", [&](const Json& stiffness) {
            spring.stiffness = asNumber(stiffness, {0, 1e12});
        });
        spring.length = length(spring.to - spring.from);
        readInto(members, "length", spring.length, {0, 1e10});
        readInto(members, "damping", spring.damping, {0, 1e12});
    }

    void addZone(const Json& json)
    {
        const Members members(json, {"from", "to", "impact"});
        Zone& zone = scene_.zones.emplace_back(Zone{readCorners(members)});
        members.optional("impact", [&](const Json& rules) { zone.impact = readRules(rules); });
    }

    Scene scene_;
    std::map<std::string, int> numbers_;
    std::set<std::string> linkNames_;
    std::size_t shapeCount_ = 0;
};

} // namespace

Scene readScene(const Json& json)
{
    return SceneReader().read(json);
}

} // namespace timestep
