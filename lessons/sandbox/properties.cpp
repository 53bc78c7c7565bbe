#include "lessons/sandbox/properties.h"

#include "lessons/common/parameters.h"
#include "lessons/sandbox/link_properties.h"
#include "lessons/sandbox/sheet.h"
#include "workbench/lesson/part_signals.h"

namespace timestep::sandbox {

namespace {

ParameterSpec startingParameter(const char* key, const std::string& label, const char* unit, double most)
{
    return numberParameter(key, label, unit, 0, {-most, most}, Scene::places, tr("At the start."));
}

void addPlaceAndSize(Sheet<BodySpec>& sheet, int number)
{
    const BodySpec& body = sheet.thing;
    for (const auto& [key, axis] : {std::pair{"x", &Vec2::x}, {"y", &Vec2::y}}) {
        sheet.properties.push_back({startingParameter(key, key, "m", 10), body.position.*axis,
                                    [number, along = axis](Document& document, const Value& value) {
                                        Vec2 by;
                                        by.*along =
                                            std::get<double>(value) -
                                            document.experiment.scene->bodies[number]->position.*along;
                                        shiftBodies(document, {number}, {by});
                                    }});
    }
    const auto size = [](const char* key, const std::string& label) {
        return numberParameter(key, label, "m", 1, {0.05, 10}, Scene::sizes, tr("Its mass stays the same."));
    };
    if (body.shapes.size() == 1 && body.shapes[0].radius > 0) {
        sheet.number(size("radius", tr("Radius")), [](BodySpec& b) -> double& { return b.shapes[0].radius; });
    } else if (body.shapes.size() == 1 && body.shapes[0].points.empty()) {
        sheet.number(size("width", tr("Width")), [](BodySpec& b) -> double& { return b.shapes[0].size.x; });
        sheet.number(size("height", tr("Height")), [](BodySpec& b) -> double& { return b.shapes[0].size.y; });
    }
}

void addMaterial(Sheet<BodySpec>& sheet)
{
    const BodySpec& body = sheet.thing;
    sheet.number(restitutionParameter(0.3), &BodySpec::restitution);
    sheet.number(frictionParameter(0.5), &BodySpec::friction);
    sheet.add(choiceParameter(
                  "type", tr("Type"),
                  {{"dynamic", tr("Dynamic")}, {"static", tr("Static")}, {"kinematic", tr("Kinematic")}},
                  tr("A static body never moves, and a kinematic one keeps its velocity whatever it hits.")),
              bodyTypeNames[static_cast<std::size_t>(body.type)], [](BodySpec& changed, const Value& key) {
                  changed.type = static_cast<BodyType>(
                      std::ranges::find(bodyTypeNames, std::get<std::string>(key)) - bodyTypeNames.begin());
              });
}

/// They change no motion, so the run stays where it is.
void addLooks(std::vector<Property>& properties, const Scene& scene, const std::vector<int>& bodies)
{
    Sheet<BodySpec> sheet{*scene.bodies[bodies[0]], [bodies](Document& document, const auto& change) {
                              document.experiment.scene.edit([&](Scene& changed) {
                                  for (const int body : bodies) {
                                      changed.bodies[body].edit(change);
                                  }
                              });
                          }};
    const std::array labels{tr("Orange"), tr("Blue"), tr("Pink"), tr("Violet"), tr("Green")};
    std::vector<Choice> colours;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        colours.push_back({colourNames[i], labels[i]});
    }
    sheet.add(choiceParameter("colour", tr("Colour"), colours,
                              tr("With several lanes, bodies take their lane's colour instead.")),
              colourNames[sheet.thing.colour.value_or(bodies[0]) % colourNames.size()],
              [](BodySpec& changed, const Value& key) {
                  changed.colour =
                      std::ranges::find(colourNames, std::get<std::string>(key)) - colourNames.begin();
              });
    sheet.add(switchParameter("leaves_trail", tr("Leave a trail"), false,
                              tr("It shows where its centre has been.")),
              sheet.thing.hasTrail,
              [](BodySpec& changed, const Value& on) { changed.hasTrail = std::get<bool>(on); });
    properties.insert(properties.end(), sheet.properties.begin(), sheet.properties.end());
    properties.push_back(
        {switchParameter("followed", tr("Follow with the view"), false, tr("The view goes where it goes.")),
         scene.followed == bodies[0], [body = bodies[0]](Document& document, const Value& on) {
             document.experiment.scene.edit([&](Scene& changed) {
                 changed.followed = std::get<bool>(on) ? std::optional(body) : std::nullopt;
             });
         }});
}

void addMotion(Sheet<BodySpec>& sheet)
{
    const BodySpec& body = sheet.thing;
    sheet.number(startingParameter("angle", tr("Angle"), "°", 180).underMore(), &BodySpec::angle);
    if (body.type != BodyType::Static) {
        sheet.number(startingParameter("vx", "vx", "m/s", 20).underMore(),
                     [](BodySpec& b) -> double& { return b.velocity.x; });
        sheet.number(startingParameter("vy", "vy", "m/s", 20).underMore(),
                     [](BodySpec& b) -> double& { return b.velocity.y; });
        sheet.number(startingParameter("spin", tr("Spin"), "rad/s", 20).underMore(), &BodySpec::spin);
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
}

/// Of several, the first one's values are shown, and a change is made to them all.
Selection selectionOfBodies(const Shared<Scene>& scene, const std::vector<int>& bodies)
{
    const int first = bodies[0];
    Sheet<BodySpec> sheet{*scene->bodies[first], [bodies](Document& document, const auto& change) {
                              editScene(document, [&](Scene& changed) {
                                  for (const int body : bodies) {
                                      changed.bodies[body].edit(change);
                                  }
                              });
                          }};
    if (sheet.thing.type == BodyType::Dynamic) {
        sheet.number(massParameter(1, {0.1, 100}), &BodySpec::mass);
    }
    if (bodies.size() == 1) {
        addPlaceAndSize(sheet, first);
    }
    addMaterial(sheet);
    addLooks(sheet.properties, *scene, bodies);
    if (bodies.size() == 1) {
        const auto isTaken = [scene](const std::string& name) {
            return std::ranges::any_of(scene->bodies,
                                       [&](const Shared<BodySpec>& body) { return body->name == name; });
        };
        sheet.properties.push_back(
            nameProperty(sheet.thing.name, isTaken, [first](Document& document, const std::string& name) {
                renameBody(document, first, name);
            }));
    }
    addMotion(sheet);
    sheet.rules(true);
    return {bodies.size() == 1 ? scene->nameOf(first) : tr("{} bodies, shown by the first", bodies.size()),
            sheet.properties, first, signalsOfBody(*scene, first)};
}

} // namespace

Selection selectionIn(const Experiment& experiment)
{
    const Scene& scene = *experiment.scene;
    const Picked picked = pickedIn(scene, experiment.parameters);
    if (picked.kind == Picked::Kind::Body) {
        return selectionOfBodies(experiment.scene, picked.bodies());
    }
    if (const std::optional<int> link = picked.link(scene)) {
        return selectionOfLink(experiment.scene, *link);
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
