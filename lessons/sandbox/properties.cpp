#include "lessons/sandbox/properties.h"

#include "lessons/common/parameters.h"
#include "lessons/rigid/rigid_settings.h"
#include "lessons/sandbox/scene_edits.h"

namespace timestep::sandbox {

namespace {

/// With the one rule that the parameter `key` belongs to taken from `chosen`.
ImpactRules withRule(const ImpactRules& rules, const std::string& key, ImpactRules chosen)
{
    chosen.falloff->to = std::max(chosen.falloff->to, chosen.falloff->from);
    return {key == "scale" ? chosen.scale : rules.scale,
            key == "threshold" ? chosen.threshold : rules.threshold,
            key == "min_event_speed" ? chosen.minEventSpeed : rules.minEventSpeed,
            key == "stick" ? chosen.stick : rules.stick,
            key.starts_with("falloff") ? chosen.falloff : rules.falloff};
}

/// Gathers the properties of one `Thing` in the scene.
template <class Thing>
struct Sheet {
    const Thing& thing;
    std::function<void(Document&, const std::function<void(Thing&)>&)> edit;
    std::vector<Property> properties;

    /// `place` gives the number's place in a thing.
    template <class Place>
    void number(const ParameterSpec& spec, Place place)
    {
        Thing copy = thing;
        add(spec, std::invoke(place, copy), [place](Thing& changed, const Value& value) {
            std::invoke(place, changed) = std::get<double>(value);
        });
    }

    void add(ParameterSpec spec, const Value& now, std::function<void(Thing&, const Value&)> set)
    {
        spec.restarts = true;
        properties.push_back({std::move(spec), now,
                              [edit = edit, set = std::move(set)](Document& document, const Value& value) {
                                  edit(document, [&](Thing& changed) { set(changed, value); });
                              }});
    }

    /// A rule is its own once it has been changed here.
    void rules(bool folded)
    {
        const ImpactRules& own = thing.impact;
        const Falloff falloff = own.falloff.value_or(Falloff{5, 20, 1});
        const Parameters now{{"scale", own.scale.value_or(1)},
                             {"threshold", own.threshold.value_or(0)},
                             {"stick", own.stick.value_or(false)},
                             {"falloff_factor", falloff.factor},
                             {"falloff_from", falloff.from},
                             {"falloff_to", falloff.to},
                             {"min_event_speed", own.minEventSpeed.value_or(0)}};
        for (ParameterSpec spec : specsOf(RigidSettings::parameters())) {
            spec.folded = folded;
            if (!spec.matters || spec.matters(now)) {
                add(spec, now.at(spec.key), [now, key = spec.key](Thing& changed, const Value& value) {
                    changed.impact =
                        withRule(changed.impact, key, RigidSettings(now.with({{key, value}})).rules());
                });
            }
        }
        if (own != ImpactRules()) {
            const ParameterSpec spec = switchParameter("own_rules", tr("Has rules of its own"), true,
                                                       tr("Untick it to go back to the wider rules."));
            add(folded ? spec.underMore() : spec, true,
                [](Thing& changed, const Value& /*off*/) { changed.impact = {}; });
        }
    }
};

Property nameProperty(const Shared<Scene>& scene, int body)
{
    ParameterSpec spec{.key = "name",
                       .label = tr("Name"),
                       .initial = scene->bodies[body]->name,
                       .help = tr("Its signals are called after it."),
                       .folded = true};
    spec.checkText = [scene, body](const std::string& name) {
        checkBodyName(name);
        for (int other = 0; other < std::ssize(scene->bodies); ++other) {
            if (other != body && !name.empty() && scene->bodies[other]->name == name) {
                throw Refusal(tr("the name {} is used twice", quote(name)));
            }
        }
    };
    return {spec, spec.initial, [body](Document& document, const Value& name) {
                renameBody(document, body, std::get<std::string>(name));
            }};
}

std::vector<Property> bodyProperties(const Shared<Scene>& scene, int number)
{
    const BodySpec& body = *scene->bodies[number];
    Sheet<BodySpec> sheet{
        body, [number](Document& document, const auto& change) { editBody(document, number, change); }};
    sheet.add(choiceParameter(
                  "type", tr("Type"),
                  {{"dynamic", tr("Dynamic")}, {"static", tr("Static")}, {"kinematic", tr("Kinematic")}},
                  tr("A static body never moves, and a kinematic one keeps its velocity whatever it hits.")),
              bodyTypeNames[static_cast<std::size_t>(body.type)], [](BodySpec& changed, const Value& key) {
                  changed.type = static_cast<BodyType>(
                      std::ranges::find(bodyTypeNames, std::get<std::string>(key)) - bodyTypeNames.begin());
              });
    if (body.type == BodyType::Dynamic) {
        sheet.number(massParameter(1, {0.1, 100}), &BodySpec::mass);
    }
    sheet.number(restitutionParameter(0.3), &BodySpec::restitution);
    sheet.number(frictionParameter(0.5), &BodySpec::friction);
    sheet.properties.push_back(nameProperty(scene, number));

    const auto starting = [](const char* key, const std::string& label, const char* unit, double most) {
        return numberParameter(key, label, unit, 0, {-most, most}, Scene::places, tr("At the start."))
            .underMore();
    };
    for (const auto& [key, axis] : {std::pair{"x", &Vec2::x}, {"y", &Vec2::y}}) {
        sheet.properties.push_back({starting(key, key, "m", 10), body.position.*axis,
                                    [number, along = axis](Document& document, const Value& value) {
                                        Vec2 by;
                                        by.*along =
                                            std::get<double>(value) -
                                            document.experiment.scene->bodies[number]->position.*along;
                                        moveBody(document, number, by);
                                    }});
    }
    sheet.number(starting("angle", tr("Angle"), "°", 180), &BodySpec::angle);
    if (body.type != BodyType::Static) {
        sheet.number(starting("vx", "vx", "m/s", 20), [](BodySpec& b) -> double& { return b.velocity.x; });
        sheet.number(starting("vy", "vy", "m/s", 20), [](BodySpec& b) -> double& { return b.velocity.y; });
        sheet.number(starting("spin", tr("Spin"), "rad/s", 20), &BodySpec::spin);
    }
    const auto size = [](const char* key, const std::string& label) {
        return numberParameter(key, label, "m", 1, {0.05, 10}, Scene::sizes, tr("Its mass stays the same."))
            .underMore();
    };
    if (body.shapes.size() == 1 && body.shapes[0].radius > 0) {
        sheet.number(size("radius", tr("Radius")), [](BodySpec& b) -> double& { return b.shapes[0].radius; });
    } else if (body.shapes.size() == 1 && body.shapes[0].points.empty()) {
        sheet.number(size("width", tr("Width")), [](BodySpec& b) -> double& { return b.shapes[0].size.x; });
        sheet.number(size("height", tr("Height")), [](BodySpec& b) -> double& { return b.shapes[0].size.y; });
    }
    const auto damping = [](const char* key, const std::string& label) {
        return numberParameter(key, label, "1/s", 0, {0, 3}, {0, 1e6},
                               tr("The share that fades away each second, at first."))
            .underMore();
    };
    if (body.type == BodyType::Dynamic) {
        sheet.number(damping("linear_damping", tr("Damping of velocity")), &BodySpec::linearDamping);
        sheet.number(damping("angular_damping", tr("Damping of spin")), &BodySpec::angularDamping);
    }
    sheet.rules(true);
    return sheet.properties;
}

template <class Thing>
Sheet<Thing> sheetOf(const Scene& scene, std::vector<Thing> Scene::*list, int number)
{
    return {(scene.*list)[number], [=](Document& document, const auto& change) {
                editScene(document, [&](Scene& changed) { change((changed.*list)[number]); });
            }};
}

} // namespace

Selection selectionIn(const Experiment& experiment)
{
    const Scene& scene = *experiment.scene;
    const Picked picked = pickedIn(scene, experiment.parameters);
    if (picked.body()) {
        return {scene.nameOf(picked.number), bodyProperties(experiment.scene, picked.number), picked.number};
    }
    if (picked.kind == Picked::Kind::Pin) {
        auto sheet = sheetOf(scene, &Scene::joints, picked.number);
        sheet.number(numberParameter("x", "x", "m", 0, {-10, 10}, Scene::places, tr("At the start.")),
                     [](JointSpec& joint) -> double& { return joint.pin.x; });
        sheet.number(numberParameter("y", "y", "m", 0, {-10, 10}, Scene::places, tr("At the start.")),
                     [](JointSpec& joint) -> double& { return joint.pin.y; });
        return {tr("Pin"), sheet.properties};
    }
    if (picked.kind == Picked::Kind::Spring) {
        auto sheet = sheetOf(scene, &Scene::springs, picked.number);
        sheet.number(numberParameter("stiffness", tr("Stiffness"), "N/m", 20, {1, 1000}, {0, 1e12},
                                     tr("Its pull for each metre of stretch.")),
                     &SpringSpec::stiffness);
        sheet.number(numberParameter("damping", tr("Damping"), "N·s/m", 0.2, {0, 10}, {0, 1e12},
                                     tr("Its pull for each m/s at which it lengthens.")),
                     &SpringSpec::damping);
        sheet.number(numberParameter("length", tr("Natural length"), "m", 1, {0, 10}, {0, 1e10},
                                     tr("At which it does not pull.")),
                     &SpringSpec::length);
        return {tr("Spring"), sheet.properties};
    }
    if (picked.kind == Picked::Kind::Zone) {
        auto sheet = sheetOf(scene, &Scene::zones, picked.number);
        sheet.rules(false);
        return {tr("Zone"), sheet.properties};
    }
    if (scene.impact == ImpactRules()) {
        return {};
    }
    Sheet<Scene> sheet{scene, editScene};
    sheet.rules(false);
    return {tr("This scene's rules, which beat those below"), sheet.properties};
}

} // namespace timestep::sandbox
