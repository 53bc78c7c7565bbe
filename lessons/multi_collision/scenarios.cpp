#include "lessons/multi_collision/scenarios.h"

#include "workbench/text/names.h"
#include "workbench/text/text.h"

namespace timestep::multi_collision {

namespace {

using Outline = const std::vector<ShapeSpec>&;

void put(Scene& scene, Outline shape, Vec2 position, Vec2 velocity = {}, double spin = 0, double mass = 1)
{
    scene.add({.shapes = shape, .position = position, .velocity = velocity, .spin = spin, .mass = mass});
}

void putWall(Scene& scene, Vec2 size, Vec2 position)
{
    scene.add(
        {.name = "wall", .shapes = boxShape(size.x, size.y), .position = position, .type = BodyType::Static});
}

void putPinnedPair(Scene& scene, double y, Vec2 velocity = {}, Vec2 spins = {})
{
    put(scene, boxShape(3, 1), {0, y}, velocity, spins.x);
    put(scene, boxShape(3, 1), {2, y}, {}, spins.y);
    const auto last = static_cast<int>(scene.bodies.size()) - 1;
    scene.pin(last - 1, last, {1, y});
}

/// Two that fit exactly inside a hollow frame.
void putFramed(Scene& scene, Outline shape, double speed)
{
    put(scene, shape, {-0.5, 0});
    put(scene, shape, {0.5, 0}, {speed, 0});
    put(scene,
        {{.size = {0.2, 1.2}, .at = {-1.1, 0}},
         {.size = {0.2, 1.2}, .at = {1.1, 0}},
         {.size = {2.4, 0.2}, .at = {0, -0.7}},
         {.size = {2.4, 0.2}, .at = {0, 0.7}}},
        {});
}

void putRow(Scene& scene, Outline shape, int moving, int resting, double speed)
{
    for (int i = 0; i < moving + resting; ++i) {
        put(scene, shape, {i < moving ? i - moving - 2.0 : i - moving, 0}, {i < moving ? speed : 0, 0});
    }
}

} // namespace

const std::vector<Scenario>& scenarios()
{
    static const std::vector<Scenario> all{
        {"one-hits-two", tr("One hits two"), true,
         [](Scene& s, Outline shape) { putRow(s, shape, 1, 2, 3); }},
        {"cradle", tr("Newton's cradle"), true, [](Scene& s, Outline shape) { putRow(s, shape, 2, 3, 2); }},
        {"one-hits-wall", tr("One hits a wall"), true,
         [](Scene& s, Outline shape) {
             put(s, shape, {-2, 0}, {3, 0});
             putWall(s, {1, 3}, {2, 0});
         },
         true},
        {"two-hit-one", tr("Two hit one"), true,
         [](Scene& s, Outline shape) {
             put(s, shape, {-5, 0}, {3, 0});
             put(s, shape, {});
             put(s, shape, {3, 0}, {-1.5, 0});
         }},
        {"one-hits-two-separate", tr("One hits two that are apart"), true,
         [](Scene& s, Outline shape) {
             put(s, boxShape(1, 3), {-4, 0}, {3, 0}, 0, 2);
             put(s, shape, {0, 1});
             put(s, shape, {0, -1});
         }},
        {"one-hits-two-on-wall", tr("One hits two on a wall"), true,
         [](Scene& s, Outline shape) {
             putRow(s, shape, 1, 2, 3);
             putWall(s, {1, 3}, {2, 0});
         }},
        {"centre-spin", tr("Centre spin"), false,
         [](Scene& s, Outline /*shape*/) {
             put(s, boxShape(1, 3), {}, {}, 2);
             put(s, boxShape(3, 1), {2.8, 0});
             put(s, boxShape(3, 1), {-2.8, 0});
         }},
        {"side-spin", tr("Side spin"), false,
         [](Scene& s, Outline /*shape*/) {
             put(s, boxShape(3, 1), {});
             put(s, boxShape(1, 3), {2.8, 1}, {}, 2);
             put(s, boxShape(3, 1), {-2.8, 1});
         }},
        {"pair-pushed", tr("A pinned pair, pushed"), false,
         [](Scene& s, Outline /*shape*/) {
             putPinnedPair(s, 0, {3, 0});
         }},
        {"pair-hit", tr("A pinned pair, hit"), true,
         [](Scene& s, Outline shape) {
             put(s, shape, {-5, 0}, {3, 0});
             putPinnedPair(s, 0);
         }},
        {"pair-hit-on-floor", tr("A pinned pair, hit on the floor"), false,
         [](Scene& s, Outline /*shape*/) {
             put(s, boxShape(3, 1), {-5, 0}, {3, 0});
             putPinnedPair(s, 0);
             putWall(s, {2000, 1}, {0, -1});
         }},
        {"pair-hit-through", tr("A pinned pair, hit through"), true,
         [](Scene& s, Outline shape) {
             put(s, shape, {-5, 0}, {3, 0});
             putPinnedPair(s, 0);
             put(s, shape, {4, 0});
         }},
        {"spinning-joint", tr("The spinning joint"), false,
         [](Scene& s, Outline /*shape*/) {
             putPinnedPair(s, 0, {}, {-5, 3});
         }},
        {"two-in-frame", tr("Two in a frame"), true, [](Scene& s, Outline shape) { putFramed(s, shape, 3); }},
        {"one-hits-two-in-frame", tr("One hits two in a frame"), true,
         [](Scene& s, Outline shape) {
             put(s, shape, {-4, 0}, {3, 0});
             putFramed(s, shape, 0);
         }},
    };
    return all;
}

Scene sceneOf(const Settings& p)
{
    Scene scene;
    findByKey(p.scenario, scenarios(), tr("scenario"))
        .build(scene, p.shape == "balls" ? circleShape(0.5) : boxShape(1, 1));
    double height = 1;
    for (char name = 'a'; Shared<BodySpec> & body : scene.bodies) {
        body.edit([&](BodySpec& spec) {
            spec.name = spec.name.empty() ? std::string(1, name++) : spec.name;
            spec.restitution = p.restitution;
            height = spec.spin != 0 || spec.shapes[0].size.y > 2 ? 2 : height;
        });
    }
    scene.stage = {{-6.5, 6.5}, {-height, height + 0.6}};
    return scene;
}

} // namespace timestep::multi_collision
