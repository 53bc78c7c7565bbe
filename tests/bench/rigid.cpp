#include "lessons/sandbox/scene_parts.h"
#include "lessons/sandbox/scenes.h"
#include "tests/bench/measure.h"
#include "workbench/lesson/scene_world.h"

#include <box2d/box2d.h>
#include <fmt/format.h>

namespace timestep {

namespace {

constexpr int rigidSteps = 600;

b2Vec2 forBox2d(Vec2 v)
{
    return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

void addFixture(b2Body& body, const Hull& hull, const Body& own)
{
    b2CircleShape circle;
    b2PolygonShape polygon;
    if (hull.edgeCount() == 0) {
        circle.m_p = forBox2d(hull.corners[0]);
        circle.m_radius = static_cast<float>(hull.radius);
    } else {
        std::vector<b2Vec2> corners(hull.corners.size());
        std::ranges::transform(hull.corners, corners.begin(), forBox2d);
        polygon.Set(corners.data(), static_cast<int>(corners.size()));
    }
    b2FixtureDef fixture;
    fixture.shape = hull.edgeCount() == 0 ? static_cast<b2Shape*>(&circle) : &polygon;
    fixture.density = static_cast<float>(own.mass / hull.area());
    fixture.friction = static_cast<float>(own.friction);
    body.CreateFixture(&fixture);
}

/// Each returns the height at which the last body ends.
double runBox2d(const WorldState& start)
{
    b2World world({0, -9.81F});
    world.SetAllowSleeping(start.settings.sleep);
    std::vector<b2Body*> bodies;
    for (int i = 0; i <= start.ground(); ++i) {
        const Body& own = start.bodies()[i];
        b2BodyDef definition;
        definition.type = own.isDynamic()                   ? b2_dynamicBody
                          : own.type == BodyType::Kinematic ? b2_kinematicBody
                                                            : b2_staticBody;
        definition.position = forBox2d(start.motion[i].x);
        definition.angle = static_cast<float>(start.motion[i].angle);
        definition.angularVelocity = static_cast<float>(start.motion[i].spin);
        bodies.push_back(world.CreateBody(&definition));
        for (int fixture = own.firstFixture; fixture < own.endFixture; ++fixture) {
            addFixture(*bodies.back(), start.fixtures()[fixture].shape.hull, own);
        }
    }
    for (const Joint& pin : start.joints) {
        b2RevoluteJointDef joint;
        joint.enableLimit = pin.limits.has_value();
        joint.lowerAngle = static_cast<float>(pin.limits ? -pin.limits->high : 0);
        joint.upperAngle = static_cast<float>(pin.limits ? -pin.limits->low : 0);
        joint.Initialize(bodies[pin.a], bodies[pin.b], forBox2d(start.motion[pin.a].pose().toWorld(pin.onA)));
        world.CreateJoint(&joint);
    }
    for (int step = 0; step < rigidSteps; ++step) {
        world.Step(1.0F / 60, 8, 3);
    }
    return bodies[start.ground() - 1]->GetPosition().y;
}

double runRealtime(SceneWorld world)
{
    for (int step = 0; step < rigidSteps; ++step) {
        world.step(1.0 / 60);
    }
    return world.body({world.bodyCount() - 1}).position.y;
}

void compareWithBox2d(const std::string& name, const Scene& scene, const std::string& target,
                      bool maySleep = false)
{
    const SceneWorld world(scene, {.sleep = maySleep});
    double height = 0;
    const auto times = sideBySide([&] { height = runRealtime(world); }, [&] { runBox2d(world.state()); },
                                  scene.bodies.size() > 500 ? 1 : 3);
    const bool hasTop = scene.bodies.back()->name == "top";
    const std::string sinking =
        hasTop ? fmt::format(", whose top sinks {:.3f} m", scene.bodies.back()->position.y - height) : "";
    printSpeedUp(fmt::format("Rigid step: {}{}", name, sinking),
                 {times.first / rigidSteps, times.second / rigidSteps}, target);
}

Scene pyramids(int count, int base)
{
    Scene scene;
    sandbox::addFloor(scene, 30.0 * count);
    for (int i = 0; i < count; ++i) {
        for (const Shared<BodySpec>& body : sandbox::pyramid(base).bodies) {
            if (body->type == BodyType::Dynamic) {
                scene.add(sandbox::crate(body->position + Vec2{12.0 * i, 0}));
            }
        }
    }
    return scene;
}

/// Each ball is pinned to its neighbours, and every fourth of the top row to the world.
Scene net(int side)
{
    Scene scene;
    for (int i = 0; i < side * side; ++i) {
        const int row = i / side;
        const Vec2 at{1.0 * (i % side), -1.0 * row};
        scene.add(sandbox::ball(at, 0.4));
        if (i % side > 0) {
            scene.pin(i, i - 1, at - Vec2{0.5, 0});
        }
        if (row > 0 || i % 4 == 0) {
            scene.pin(i, row > 0 ? i - side : theWorld, at + Vec2{0, 0.5});
        }
    }
    return scene;
}

Scene chains(int count, int links, std::optional<Interval> limits = {})
{
    Scene scene;
    for (int i = 0; i < count * links; ++i) {
        const int chain = i / links;
        const Vec2 hook{2.5 * links * chain + i % links, 0};
        scene.pin(scene.add(sandbox::crate(hook + Vec2{0.5, 0}, {1, 0.2})), i % links > 0 ? i - 1 : theWorld,
                  hook);
        scene.joints.back().limits = i % links > 0 ? limits : std::nullopt;
    }
    return scene;
}

void timeExact(const std::string& name, const Scene& scene, const std::string& target)
{
    SceneWorld world(scene, {.solver = Solver::Exact});
    std::ptrdiff_t limits = 0;
    const double seconds = secondsFor([&] {
        for (int step = 0; step < rigidSteps; ++step) {
            world.step(1.0 / 60);
            limits += std::ranges::count(world.state().events, Event::Type::Limit, &Event::type);
        }
    });
    printCost(fmt::format("Exact solver: {}, with {} `limit` events", name, limits),
              {seconds, rigidSteps / 60.0}, target);
}

} // namespace

void benchExact()
{
    using namespace sandbox;
    timeExact("a chain of 50 links", chain(50, 0.2), "≤ 0.5×");
    timeExact("a chain of 200 links", chain(200, 0.2), "(1×)");
    timeExact("a pile of 100 boxes", pile(100), "≤ 0.5×");
    timeExact("a pile of 300 boxes", pile(300, 20), "(1×)");
}

void benchJoints()
{
    compareWithBox2d("a net of 30 × 30 balls", net(30), "1.8× (2.4×)");
    compareWithBox2d("a net of 13 × 13", net(13), "");
    compareWithBox2d("20 chains of 40 links", chains(20, 40), "1.35× (1.8×)");
    compareWithBox2d("50 chains of 8 links, with limits", chains(50, 8, Interval{-40, 40}), "");
    compareWithBox2d("a bridge of 150 planks", sandbox::bridge(150), "");
    compareWithBox2d("with sleep, pyramid of base 60", sandbox::pyramid(60), "40× (54×)", true);
    compareWithBox2d("with sleep, 100 pyramids of base 8", pyramids(100, 8), "20× (26×)", true);
    compareWithBox2d("with sleep, the net", net(30), "3.9× (5.2×)", true);
    compareWithBox2d("with sleep, the chains", chains(20, 40), "1.8× (2.4×)", true);
    compareWithBox2d("with sleep, 1,337 polygons", sandbox::pit(1337, 43, sandbox::Filling::Mixed), "", true);
}

void benchRigid()
{
    using namespace sandbox;
    compareWithBox2d("pyramid of base 20", pyramid(20), "5.5× (11×); 0.029 m");
    compareWithBox2d("pyramid of base 60", pyramid(60), "8× (16×); 0.258 m");
    compareWithBox2d("2,000 balls into a bin", pit(2000, 50, Filling::Balls), "4.4× (8.8×)");
    compareWithBox2d("the same, every other a box", pit(2000, 50, Filling::BallsAndBoxes), "3.8× (7.6×)");
    compareWithBox2d("1,337 polygons of mixed sizes", pit(1337, 43, Filling::Mixed), "");
    compareWithBox2d("700 in a turning drum", drum(700), "");

    const SceneWorld few(pit(1000, 50, Filling::BallsAndBoxes));
    const SceneWorld many(pit(10'000, 500, Filling::BallsAndBoxes));
    const auto times = sideBySide([&] { runRealtime(many); }, [&] { runRealtime(few); }, 1);
    printCost("Rigid step, for each body: among 10,000, against 1,000",
              {times.first / rigidSteps / 10'000, times.second / rigidSteps / 1000}, "1×");
}

} // namespace timestep
