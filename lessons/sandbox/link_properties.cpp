#include "lessons/sandbox/link_properties.h"

#include "lessons/sandbox/sheet.h"
#include "workbench/lesson/part_signals.h"
#include "workbench/text/round.h"

namespace timestep::sandbox {

namespace {

/// Enough to drive a wheel without flipping its car, or else to lift what it joins.
double suitableStrength(const Scene& scene, const JointSpec& joint)
{
    const BodySpec& a = *scene.bodies[joint.a];
    const bool isWheel = a.shapes[0].radius > 0 && joint.points == std::vector{a.position};
    const Bounds box = boundsOfBodies(scene, {joint.a});
    const double lever = joint.kind == JointKind::Pin ? std::max(box.x.size(), box.y.size()) / 2 : 1;
    return roundUp(a.mass * lever * (isWheel ? 6 : 50));
}

void addMotor(Sheet<JointSpec>& sheet, double strength)
{
    const JointSpec& joint = sheet.thing;
    const bool turns = joint.kind == JointKind::Pin;
    const MotorSpec fresh{{turns ? -5.0 : 1.0, strength}};
    sheet.add(switchParameter("motor", tr("Motor"), false,
                              tr("It drives the joint toward a speed, and at 0 is a brake.")),
              joint.motor.has_value(), [fresh](JointSpec& changed, const Value& on) {
                  changed.motor = std::get<bool>(on) ? std::optional(fresh) : std::nullopt;
              });
    if (!joint.motor) {
        return;
    }
    sheet.number(numberParameter("speed", tr("Speed"), turns ? "rad/s" : "m/s", fresh.speed, {-20, 20},
                                 Scene::places,
                                 turns ? tr("Below 0 it turns clockwise.") : tr("Below 0 it goes backward.")),
                 [](JointSpec& changed) -> double& { return changed.motor->speed; });
    sheet.number(numberParameter("strength", turns ? tr("Torque, at most") : tr("Force, at most"),
                                 turns ? "N·m" : "N", strength, {strength / 20, strength * 100},
                                 Scene::forces, tr("If that is too little, it falls short of its speed.")),
                 [](JointSpec& changed) -> double& { return changed.motor->strongest; });
    sheet.add(
        choiceParameter(
            "keys", tr("Runs"),
            {{"none", tr("All the time")}, {"left-right", tr("On ← and →")}, {"up-down", tr("On ↓ and ↑")}},
            tr("With keys, → or ↑ runs it at its speed, the other reverses it, and otherwise it brakes.")),
        motorKeysNames[static_cast<std::size_t>(joint.motor->keys)],
        [](JointSpec& changed, const Value& key) {
            changed.motor->keys = static_cast<MotorSpec::Keys>(
                std::ranges::find(motorKeysNames, std::get<std::string>(key)) - motorKeysNames.begin());
        });
}

void addLimits(Sheet<JointSpec>& sheet)
{
    const bool turns = sheet.thing.kind == JointKind::Pin;
    const double usual = turns ? 45 : 1;
    sheet.add(switchParameter("limits", tr("Limits"), false, tr("It stops at them, with no bounce.")),
              sheet.thing.limits.has_value(), [usual](JointSpec& changed, const Value& on) {
                  changed.limits = std::get<bool>(on) ? std::optional(Interval{-usual, usual}) : std::nullopt;
              });
    if (sheet.thing.limits) {
        sheet.number(numberParameter("low", tr("Lower limit"), turns ? "°" : "m", -usual, {-4 * usual, 0},
                                     {Scene::places.low, 0},
                                     tr("How far it may go clockwise, or backward, from its start.")),
                     [](JointSpec& changed) -> double& { return changed.limits->low; });
        sheet.number(numberParameter("high", tr("Upper limit"), turns ? "°" : "m", usual, {0, 4 * usual},
                                     {0, Scene::places.high},
                                     tr("How far it may go anticlockwise, or forward, from its start.")),
                     [](JointSpec& changed) -> double& { return changed.limits->high; });
    }
}

std::vector<Property> jointProperties(const Scene& scene, int number)
{
    auto sheet = sheetOf(scene, &Scene::joints, number);
    const JointSpec& joint = sheet.thing;
    if (joint.canBeDriven()) {
        addMotor(sheet, suitableStrength(scene, joint));
        addLimits(sheet);
    }
    if (joint.kind == JointKind::Rope) {
        sheet.add(numberParameter("slack", tr("Slack"), "m", 0, {0, 5}, {0, 1e9},
                                  tr("How much longer it is than its path at the start.")),
                  tidy(std::max(0.0, joint.length.value_or(0) - pathLength(joint.points))),
                  [](JointSpec& changed, const Value& slack) {
                      changed.length = pathLength(changed.points) + std::get<double>(slack);
                  });
    } else if (joint.kind == JointKind::Slider) {
        sheet.add(numberParameter("direction", tr("Direction"), "°", 0, {-180, 180}, Scene::places,
                                  tr("Anticlockwise from the x axis.")),
                  tidy(angleOf(joint.direction) / degree), [](JointSpec& changed, const Value& angle) {
                      changed.direction = headingInDegrees(std::get<double>(angle));
                  });
    } else if (joint.points.size() == 1) {
        for (const auto& [key, axis] : {std::pair{"x", &Vec2::x}, {"y", &Vec2::y}}) {
            sheet.number(numberParameter(key, key, "m", 0, {-10, 10}, Scene::places, tr("At the start.")),
                         [along = axis](JointSpec& changed) -> double& { return changed.points[0].*along; });
        }
    }
    return sheet.properties;
}

std::vector<Property> springProperties(const Scene& scene, int number)
{
    auto sheet = sheetOf(scene, &Scene::springs, number);
    sheet.number(numberParameter("stiffness", tr("Stiffness"), "N/m", 20, {1, 1000}, {0, 1e12},
                                 tr("Its pull for each metre of stretch.")),
                 &SpringSpec::stiffness);
    sheet.number(numberParameter("damping", tr("Damping"), "N·s/m", 0.2, {0, 10}, {0, 1e12},
                                 tr("Its pull for each m/s at which it lengthens.")),
                 &SpringSpec::damping);
    sheet.number(numberParameter("length", tr("Natural length"), "m", 1, {0, 10}, {0, 1e10},
                                 tr("At which it does not pull.")),
                 &SpringSpec::length);
    return sheet.properties;
}

} // namespace

Selection selectionOfLink(const Shared<Scene>& scene, int link)
{
    const Picked picked = Picked::ofLink(*scene, link);
    const bool isJoint = picked.kind == Picked::Kind::Joint;
    const std::array kinds{tr("Pin"), tr("Weld"), tr("Rod"), tr("Rope"), tr("Slider")};
    const std::string kind =
        isJoint ? kinds[static_cast<std::size_t>(scene->joints[link].kind)] : tr("Spring");
    const std::string& name = scene->ownNameOfLink(link);

    Selection selection{name.empty() ? kind : name,
                        isJoint ? jointProperties(*scene, link) : springProperties(*scene, picked.number),
                        {},
                        signalsOfLink(*scene, link)};
    const auto isTaken = [scene](const std::string& wanted) {
        return std::ranges::count(scene->joints, wanted, &JointSpec::name) +
                   std::ranges::count(scene->springs, wanted, &SpringSpec::name) >
               0;
    };
    selection.properties.push_back(
        nameProperty(name, isTaken, [link](Document& document, const std::string& wanted) {
            renameLink(document, link, wanted);
        }));
    return selection;
}

} // namespace timestep::sandbox
