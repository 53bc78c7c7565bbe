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
    world.SetAllowSleeping(false);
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
    for (const Pin& pin : start.pins) {
        b2RevoluteJointDef joint;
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

void compareWithBox2d(const std::string& name, const Scene& scene, const std::string& target)
{
    const SceneWorld world(scene);
    double height = 0;
    const auto times = sideBySide([&] { height = runRealtime(world); }, [&] { runBox2d(world.state()); },
                                  scene.bodies.size() > 500 ? 1 : 3);
    const bool hasTop = scene.bodies.back()->name == "top";
    const std::string sinking =
        hasTop ? fmt::format(", whose top sinks {:.3f} m", scene.bodies.back()->position.y - height) : "";
    printSpeedUp(fmt::format("Rigid step: {}{}", name, sinking),
                 {times.first / rigidSteps, times.second / rigidSteps}, target);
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

void benchRigid()
{
    using namespace sandbox;
    compareWithBox2d("pyramid of base 20", pyramid(20), "5.5× (11×); 0.029 m");
    compareWithBox2d("pyramid of base 60", pyramid(60), "8× (16×); 0.258 m");
    compareWithBox2d("2,000 balls into a bin", pit(2000, 50, Filling::Balls), "4.4× (8.8×)");
    compareWithBox2d("the same, every other a box", pit(2000, 50, Filling::BallsAndBoxes), "3.8× (7.6×)");
    compareWithBox2d("1,337 polygons of mixed sizes", pit(1337, 43, Filling::Mixed), "");
    compareWithBox2d("700 in a turning drum", drum(700), "");
    compareWithBox2d("a bridge of 150 planks", bridge(150), "");

    const SceneWorld few(pit(1000, 50, Filling::BallsAndBoxes));
    const SceneWorld many(pit(10'000, 500, Filling::BallsAndBoxes));
    const auto times = sideBySide([&] { runRealtime(many); }, [&] { runRealtime(few); }, 1);
    printCost("Rigid step, for each body: among 10,000, against 1,000",
              {times.first / rigidSteps / 10'000, times.second / rigidSteps / 1000}, "1×");
}

} // namespace timestep
