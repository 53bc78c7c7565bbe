#include "lessons/sandbox/scenes.h"

#include "lessons/sandbox/scene_parts.h"
#include "workbench/lesson/noise.h"

namespace timestep::sandbox {

namespace {

BodySpec steelBall(Vec2 position, double radius, Vec2 velocity = {})
{
    return {.shapes = circleShape(radius), .position = position, .velocity = velocity, .restitution = 1};
}

/// A ball, or a polygon of three to seven sides, of any size up to 0.5 m in radius.
BodySpec oddment(Vec2 position, int number)
{
    const double radius = noise(7, number, 0.2, 0.5);
    BodySpec body = ball(position, radius);
    if (const int sides = 2 + number % 6; sides > 2) {
        body.shapes = {{}};
        for (int corner = 0; corner < sides; ++corner) {
            body.shapes[0].points.push_back(heading(2 * pi * corner / sides + number) * radius);
        }
        body.mass = body.shapes[0].hull().area();
    }
    return body;
}

} // namespace

Scene emptyRoom()
{
    Scene scene{.stage = Bounds{{-8, 8}, {-0.6, 7}}};
    addFloor(scene);
    return scene;
}

Scene sleepers()
{
    Scene scene{.stage = Bounds{{-7, 7}, {-0.6, 6}}};
    addFloor(scene);
    for (const double middle : {-3.5, 3.5}) {
        for (int row = 0; row < 4; ++row) {
            for (int i = 0; i < 4 - row; ++i) {
                scene.add(crate({middle + i + 0.5 * row - 1.5, 0.5 + row}));
            }
        }
    }
    BodySpec thrown = named("ball", ball({3.3, 5}, 0.4));
    thrown.velocity = {0, 10};
    thrown.restitution = 0.3;
    scene.add(thrown);
    return scene;
}

Scene playground()
{
    Scene scene = emptyRoom();
    scene.add({.name = "ramp",
               .shapes = {{.points = {{-3, -1}, {6, -1}, {-3, 2}}}},
               .position = {-6, 1},
               .friction = 0.6,
               .type = BodyType::Static});
    scene.add({.name = "ball",
               .shapes = circleShape(0.6),
               .position = {-7, 3.8},
               .velocity = {2, 0},
               .mass = 8,
               .restitution = 0.3,
               .friction = 0.6});
    for (int row = 0; row < 3; ++row) {
        for (int i = 0; i < 3 - row; ++i) {
            scene.add(crate({2 + 1.1 * i + 0.55 * row, 0.6 + 1.2 * row}, {0.7, 1.2}));
        }
    }
    return scene;
}

Scene pyramid(int base)
{
    Scene scene{.stage = Bounds{{-0.75 * base, 0.75 * base}, {-1, 1.05 * base}}};
    addFloor(scene, std::max(200, 10 * base));
    for (int row = 0; row < base; ++row) {
        for (int i = 0; i < base - row; ++i) {
            scene.add(named(row + 1 == base ? "top" : "", crate({i + (row + 1 - base) / 2.0, row + 0.5})));
        }
    }
    return scene;
}

Scene column(int height)
{
    Scene scene{.stage = Bounds{{-3, 3}, {-1, height + 2.5}}};
    addFloor(scene);
    for (int row = 0; row < height; ++row) {
        scene.add(named(row + 1 == height ? "top" : "", crate({0, row + 0.5})));
    }
    return scene;
}

Scene pit(int count, int perRow, Filling filling)
{
    Scene scene;
    const int rows = (count + perRow - 1) / perRow;
    addRoom(scene, {{-0.6 * perRow, 0.6 * perRow}, {0, 1.1 * rows + 2}}, 1, 0.6, false);
    for (int i = 0; i < count; ++i) {
        const int row = i / perRow;
        const Vec2 place{1.1 * (i % perRow - (perRow - 1) / 2.0 + 0.5 * (row % 2)), 1 + 1.1 * row};
        scene.add(filling == Filling::Mixed                         ? oddment(place, i)
                  : filling == Filling::BallsAndBoxes && i % 2 == 1 ? crate(place, {0.8, 0.8})
                                                                    : ball(place, 0.5));
    }
    return scene;
}

Scene drum(int count)
{
    const int side = static_cast<int>(std::ceil(std::sqrt(count)));
    const double half = 0.55 * side + 1;
    Scene scene{.stage = Bounds{{-1.6 * half, 1.6 * half}, {-1.6 * half, 1.6 * half}}};
    BodySpec walls{.name = "drum", .spin = 0.4, .friction = 0.6, .type = BodyType::Kinematic};
    for (const double sign : {-1, 1}) {
        walls.shapes.push_back({.size = {2 * half + 2, 1}, .at = {0, sign * (half + 0.5)}});
        walls.shapes.push_back({.size = {1, 2 * half}, .at = {sign * (half + 0.5), 0}});
    }
    scene.add(walls);
    for (int i = 0; i < count; ++i) {
        const int row = i / side;
        scene.add(oddment(Vec2{i % side - (side - 1) / 2.0, row - (side - 1) / 2.0} * 1.1, i));
    }
    return scene;
}

Scene bridge(int planks)
{
    // The deck starts on a shallow arc, since a straight one could carry nothing.
    const double radius = 1.2 * planks;
    const auto joint = [&](int i) {
        return Vec2{0, radius + 1} + heading((i - planks / 2.0) / radius - pi / 2) * radius;
    };
    Scene scene{.stage = Bounds{{-0.6 * planks, 0.6 * planks}, {-1, 0.2 * planks + 4}}};
    for (int i = 0; i < planks; ++i) {
        BodySpec plank = crate((joint(i) + joint(i + 1)) / 2, {0.95, 0.25});
        plank.angle = angleOf(joint(i + 1) - joint(i)) / degree;
        plank.linearDamping = plank.angularDamping = 0.3;
        scene.pin(scene.add(plank), i - 1, joint(i));
    }
    scene.pin(planks - 1, theWorld, joint(planks));
    scene.add(named("ball", ball(joint(2) + Vec2{0, 2}, 0.6)));
    for (int i = 0; i < planks / 5; ++i) {
        scene.add(crate(joint(4 + 4 * i) + Vec2{0.3, 2.5}, {0.7, 0.7}));
    }
    return scene;
}

Scene chain(int links, double linkLength)
{
    const double reach = 1.1 * links * linkLength;
    Scene scene{.stage = Bounds{{-reach, reach}, {-reach, 0.2 * reach}}};
    for (int i = 0; i < links; ++i) {
        const BodySpec link{.shapes = boxShape(linkLength, linkLength / 5),
                            .position = {(i + 0.5) * linkLength, 0}};
        scene.pin(scene.add(named(i + 1 == links ? "tip" : "", link)), i - 1, {i * linkLength, 0});
    }
    return scene;
}

Scene gas(int count)
{
    const int perRow = static_cast<int>(std::ceil(std::sqrt(2.0 * count)));
    const int rows = (count + perRow - 1) / perRow;
    Scene scene;
    addRoom(scene, {{0, 0.5 * perRow}, {0, 0.5 * rows}}, 0.2, 0, true);
    for (int i = 0; i < count; ++i) {
        const int row = i / perRow;
        scene.add(named(i == count / 2 ? "ball" : "", steelBall(Vec2{i % perRow + 0.5, row + 0.5} * 0.5, 0.12,
                                                                heading(noise(3, i, 0, 2 * pi)) * 2)));
    }
    return scene;
}

Scene pile(int count, int perRow)
{
    Scene scene;
    const int rows = (count + perRow - 1) / perRow;
    const double half = 0.7 * perRow + 0.5;
    addRoom(scene, {{-half, half}, {0, 1.3 * rows + 1}}, 0.4, 0.6, false);
    for (int i = 0; i < count; ++i) {
        const int row = i / perRow;
        BodySpec box =
            crate({1.4 * (i % perRow - (perRow - 1) / 2.0) + noise(5, i, -0.1, 0.1), 1 + 1.3 * row},
                  {noise(6, i, 0.6, 1), 0.6});
        box.angle = noise(4, i, -40, 40);
        box.restitution = 0.2;
        scene.add(box);
    }
    return scene;
}

Scene dominoes()
{
    Scene scene{.stage = Bounds{{-7, 7}, {-0.6, 3.5}}};
    addFloor(scene);
    for (int i = 0; i < 14; ++i) {
        BodySpec domino = crate({-6 + 0.8 * i, 0.75}, {0.2, 1.5});
        domino.name = i == 13 ? "last" : "";
        domino.spin = i == 0 ? -1.5 : 0;
        domino.velocity = perpendicular({-0.1, 0.75}) * domino.spin; // about its front edge
        scene.add(domino);
    }
    return scene;
}

Scene rampRace()
{
    Scene scene{.stage = Bounds{{-7, 7}, {-2.5, 7}}};
    const Vec2 down = headingInDegrees(-15);
    const auto addRacer = [&](BodySpec racer, double height) {
        scene.add({.shapes = boxShape(13, 0.2),
                   .position = {0, height},
                   .angle = -15,
                   .friction = 1,
                   .type = BodyType::Static});
        racer.position = Vec2{0, height} - down * 6 + perpendicular(down) * 0.5;
        racer.angle = -15;
        scene.add(racer);
    };
    addRacer({.name = "slider", .shapes = boxShape(0.8, 0.8)}, 4);
    addRacer({.name = "roller", .shapes = circleShape(0.4), .friction = 1}, 0.5);
    addWall(scene, {{6.3, 6.7}, {-2.5, 4}});
    return scene;
}

Scene billiards()
{
    constexpr double radius = 0.0286;
    Scene scene;
    addRoom(scene, {{-1.27, 1.27}, {-0.635, 0.635}}, 0.06, 0, true);
    const auto add = [&](BodySpec body) {
        body.mass = 0.17;
        body.restitution = 0.93;
        body.linearDamping = 0.5;
        scene.add(std::move(body));
    };
    add(named("cue", steelBall({-0.7, 0.01}, radius, {6, 0})));
    for (int row = 0; row < 5; ++row) {
        for (int i = 0; i <= row; ++i) {
            add(steelBall({0.635 + std::sqrt(3.0) * radius * row, radius * (2 * i - row)}, radius));
        }
    }
    return scene;
}

Scene doublePendulum()
{
    Scene scene{.stage = Bounds{{-2.3, 2.3}, {-2.3, 1.6}}};
    scene.add({.name = "upper", .shapes = boxShape(1.1, 0.1), .position = {0.5, 0}});
    scene.add({.name = "lower", .shapes = boxShape(0.1, 1.1), .position = {1, 0.5}});
    scene.pin(0, theWorld, {});
    scene.pin(0, 1, {1, 0});
    return scene;
}

Scene cradle()
{
    Scene scene{.stage = Bounds{{-3.2, 3.2}, {-0.6, 3.4}}};
    for (int i = 0; i < 5; ++i) {
        const Vec2 hook{0.6 * (i - 2), 3};
        const BodySpec bob = steelBall(hook + headingInDegrees(i == 0 ? -120 : -90) * 3, 0.3);
        scene.pin(scene.add(named(i == 0 ? "first" : i == 4 ? "last" : "", bob)), theWorld, hook);
    }
    return scene;
}

Scene perfectBounce()
{
    Scene scene{.stage = Bounds{{-1.5, 1.5}, {-0.4, 3}}};
    addFloor(scene);
    scene.add(named("ball", steelBall({0, 2}, 0.25)));
    return scene;
}

} // namespace timestep::sandbox
