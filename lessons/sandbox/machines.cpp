#include "lessons/sandbox/machines.h"

#include "lessons/sandbox/scene_parts.h"

namespace timestep::sandbox {

namespace {

int addPart(Scene& scene, const char* name, BodySpec body, double mass)
{
    body.mass = mass;
    return scene.add(named(name, body));
}

BodySpec bar(Vec2 from, Vec2 to, double thickness)
{
    BodySpec body = crate((from + to) / 2, {length(to - from), thickness});
    body.angle = angleOf(to - from) / degree;
    return body;
}

BodySpec slippery(BodySpec body)
{
    body.friction = 0;
    return body;
}

Scene floorAcross(const Bounds& stage)
{
    Scene scene{.stage = stage};
    addFloor(scene);
    return scene;
}

} // namespace

Scene atwood()
{
    Scene scene = floorAcross({{-4, 4}, {-0.4, 7.5}});
    const int heavy = addPart(scene, "heavy", crate({-1, 3.4}, {0.8, 0.8}), 3);
    const int light = addPart(scene, "light", crate({1, 1.2}, {0.65, 0.65}), 2);
    scene.joints.push_back({heavy, light, {{-1, 3.8}, {-1, 7}, {1, 7}, {1, 1.525}}, JointKind::Rope, "rope"});
    return scene;
}

Scene cart()
{
    Scene scene = floorAcross({{-5, 3}, {-0.4, 4.5}});
    addWall(scene, {{-4.8, 0.8}, {2.8, 3}});
    addWall(scene, {{0.6, 0.8}, {3, 3.15}});
    for (const double x : {-4.5, 0.3}) {
        addWall(scene, {{x, x + 0.2}, {0, 2.8}});
    }
    const int wagon = addPart(scene, "cart", slippery(crate({-3.8, 3.3}, {1.2, 0.6})), 4);
    const int weight = addPart(scene, "weight", crate({1.4, 2.5}, {0.4, 0.4}), 1);
    scene.joints.push_back({wagon, weight, {{-3.2, 3.3}, {1.4, 3.3}, {1.4, 2.7}}, JointKind::Rope, "rope"});
    return scene;
}

Scene car()
{
    Scene scene = floorAcross({{-6, 8}, {-0.6, 6}});
    for (const auto& [x, height] : {std::pair{22.0, 0.5}, {34.0, 1.0}, {50.0, 1.6}}) {
        scene.add({.shapes = {{.points = {{-4 * height, 0}, {4 * height, 0}, {0, height}}}},
                   .position = {x, height / 3},
                   .friction = 0.6,
                   .type = BodyType::Static});
    }
    for (int row = 0; row < 3; ++row) {
        scene.add(crate({66, 0.3 + 0.6 * row}, {0.6, 0.6}));
    }
    addWall(scene, {{-21, -20}, {0, 4}});
    addWall(scene, {{90, 91}, {0, 4}});

    const BodySpec shell{
        .shapes = {{.points = {{-1.5, -0.2}, {1.5, -0.2}, {1.5, 0.1}, {0.2, 0.6}, {-1.2, 0.6}, {-1.5, 0.2}}}},
        .position = {0, 0.75},
        .friction = 0.6,
        .colour = 0};
    const int body = *(scene.followed = addPart(scene, "car", shell, 4));
    for (const auto& [name, x] : {std::pair{"rear", -0.9}, {"front", 1.1}}) {
        BodySpec wheel = ball({x, 0.4}, 0.4);
        wheel.friction = 1.5;
        wheel.colour = 1;
        scene.joints.push_back({.a = addPart(scene, name, wheel, 1),
                                .b = body,
                                .points = {wheel.position},
                                .name = fmt::format("{} axle", name),
                                .motor = MotorSpec{{-15, 4.2}, MotorSpec::Keys::LeftRight}});
    }
    return scene;
}

Scene trebuchet()
{
    Scene scene = floorAcross({{-5, 23}, {-0.6, 10}});
    const Pose onArm{{0, 2.4}, headingInDegrees(30)};
    const int arm =
        addPart(scene, "arm", slippery(bar(onArm.toWorld({-4, 0}), onArm.toWorld({1, 0}), 0.12)), 3);
    scene.joints.push_back({.a = arm, .points = {onArm.at}, .name = "axle", .limits = Interval{-75, 0}});
    const int weight = addPart(scene, "weight", ball(onArm.toWorld({1, 0}), 0.5), 60);
    scene.joints.push_back({weight, arm, {onArm.toWorld({1, 0})}, JointKind::Weld});
    const int lip = addPart(
        scene, "lip", slippery(bar(onArm.toWorld({-3.95, 0.06}), onArm.toWorld({-3.95, 0.4}), 0.1)), 0.1);
    scene.joints.push_back({lip, arm, {onArm.toWorld({-3.95, 0.06})}, JointKind::Weld});

    BodySpec stone = ball(onArm.toWorld({-3.7, 0.26}), 0.2);
    stone.hasTrail = true;
    addPart(scene, "stone", stone, 1);
    for (int row = 0; row < 4; ++row) {
        scene.add(crate({18.8, 0.35 + 0.7 * row}, {0.7, 0.7}));
    }
    addWall(scene, {{22.5, 23}, {0, 3}});
    return scene;
}

Scene crane()
{
    Scene scene = floorAcross({{-6, 8}, {-0.6, 7}});
    const int base = addPart(scene, "base", crate({-2.5, 1.05}, {1.6, 2}), 200);
    scene.joints.push_back({.a = base,
                            .kind = JointKind::Slider,
                            .direction = {1, 0},
                            .limits = Interval{-2.5, 4},
                            .motor = MotorSpec{{1.2, 1500}, MotorSpec::Keys::LeftRight}});
    const Vec2 hinge{-2.2, 1.9};
    const Vec2 tip = hinge + Vec2{4, 3};
    scene.joints.push_back({.a = addPart(scene, "boom", bar(hinge, tip, 0.2), 10),
                            .b = base,
                            .points = {hinge},
                            .name = "hinge",
                            .limits = Interval{-30, 35},
                            .motor = MotorSpec{{0.25, 1800}, MotorSpec::Keys::UpDown}});
    BodySpec load = ball(tip - Vec2{0, 3}, 0.45);
    load.linearDamping = 0.05;
    scene.joints.push_back(
        {addPart(scene, "load", load, 20), base + 1, {tip - Vec2{0, 2.55}, tip}, JointKind::Rope, "cable"});
    for (int row = 0; row < 5; ++row) {
        scene.add(crate({5, 0.35 + 0.7 * row}, {0.7, 0.7}));
    }
    return scene;
}

Scene crank()
{
    Scene scene{.stage = Bounds{{-1.2, 3.4}, {-1.2, 1.2}}};
    const int wheel = addPart(scene, "crank", ball({}, 0.7), 2);
    scene.joints.push_back({.a = wheel, .points = {Vec2{}}, .name = "shaft", .motor = MotorSpec{{pi, 200}}});
    scene.bodies[wheel].edit([](BodySpec& body) { body.spin = pi; });
    const int piston = addPart(scene, "piston", crate({2.5, 0}, {0.7, 0.5}), 1);
    scene.joints.push_back({.a = piston, .kind = JointKind::Slider, .direction = {1, 0}});
    scene.joints.push_back({wheel, piston, {{0.5, 0}, {2.5, 0}}, JointKind::Rod, "rod"});
    return scene;
}

Scene ragdoll()
{
    Scene scene = floorAcross({{-2, 4.5}, {-0.3, 4.2}});
    for (int step = 0; step < 6; ++step) {
        addWall(scene, {{-3, 2.3 - 0.4 * step}, {0.3 * step, 0.3 * step + 0.3}}, 0.3);
    }
    const Vec2 hip{0.1, 2.75};
    const Vec2 neck = hip + Vec2{0, 0.6};
    const int trunk = addPart(scene, "trunk", bar(hip, neck, 0.26), 32);
    const auto addLimb = [&](const char* name, const char* joint, int to, Vec2 from, Vec2 along, double mass,
                             Interval limits) {
        const int limb = addPart(scene, name, bar(from + along * 0.06, from + along * 0.94, 0.11), mass);
        scene.joints.push_back({.a = limb, .b = to, .points = {from}, .name = joint, .limits = limits});
        return limb;
    };
    scene.joints.push_back({.a = addPart(scene, "head", ball(neck + Vec2{0, 0.17}, 0.14), 5),
                            .b = trunk,
                            .points = {neck},
                            .limits = Interval{-45, 30}});
    const Vec2 down{0, -0.45};
    const Vec2 forward{0.32, -0.1};
    addLimb("shin", "knee", addLimb("thigh", "hip", trunk, hip, down, 14, {-20, 110}), hip + down, down, 8,
            {-130, 0});
    addLimb("forearm", "elbow",
            addLimb("arm", "shoulder", trunk, neck - Vec2{0, 0.08}, forward, 4, {-110, 90}),
            neck - Vec2{0, 0.08} + forward, forward, 3, {0, 140});
    for (Shared<BodySpec>& body : std::span(scene.bodies).subspan(trunk)) {
        body.edit([](BodySpec& part) {
            part.velocity = {0.6 * (part.position.y - 1.5), 0};
            part.spin = -0.6;
        });
    }
    return scene;
}

} // namespace timestep::sandbox
