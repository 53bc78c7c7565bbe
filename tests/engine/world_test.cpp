#include "engine/particles/xpbd.h"
#include "engine/rigid/world.h"
#include "tests/support/suite.h"

#include <deque>

namespace timestep {

class WorldTest : public QObject {
    Q_OBJECT

    static constexpr double dt = 1.0 / 60;

    static void addSolvers()
    {
        QTest::addColumn<double>("tolerance");
        QTest::newRow("exact") << 1e-6;
        QTest::newRow("realtime") << 0.02;
    }

    static World worldWith(Vec2 gravity)
    {
        const bool isExact = QTest::currentDataTag() == QByteArray("exact");
        return World({.gravity = gravity, .solver = isExact ? Solver::Exact : Solver::Realtime});
    }

    static BodyId addFloor(World& world)
    {
        return world.add({.shape = Box{40, 1}, .type = BodyType::Static, .position = {0, -0.5}});
    }

    static std::vector<Impact> run(
        World& world, double seconds, const std::function<void()>& beforeEach = [] {})
    {
        std::vector<Impact> impacts;
        for (auto steps = std::lround(seconds / dt); steps > 0; --steps) {
            beforeEach();
            std::ranges::copy(world.step(dt), std::back_inserter(impacts));
        }
        return impacts;
    }

    static std::optional<BadArgument::Fault> faultOf(const std::function<void()>& action)
    {
        try {
            action();
            return std::nullopt;
        } catch (const BadArgument& error) {
            return error.fault;
        }
    }

    /// Adds, removes, moves or joins something, in a room 8 m wide.
    static void meddle(World& world, std::vector<BodyId>& bodies, Dice& dice)
    {
        const Vec2 place{dice.between(-3, 3), dice.between(1, 6)};
        const std::size_t kind = bodies.size() < 2 ? 0 : dice.below(7);
        const std::size_t one = dice.below(bodies.size());
        if (kind < 3 && !world.bodyAt(place, 0.6)) {
            const std::array<Shapes, 3> shapes{Circle{0.3}, Box{0.6, 0.4},
                                               Shapes{Box{0.6, 0.2}, Box{0.2, 0.6}}};
            bodies.push_back(world.add({.shape = shapes[kind], .position = place, .restitution = 0.3}));
        } else if (kind == 3) {
            world.remove(bodies[one]);
            bodies.erase(bodies.begin() + static_cast<std::ptrdiff_t>(one));
        } else if (kind == 4 && !world.bodyAt(place, 0.6) && world.state().joints.empty()) {
            world.setPosition(bodies[one], place);
        } else if (kind == 5) {
            world.applyImpulse(bodies[one], {dice.between(-2, 2), dice.between(-2, 2)});
        } else if (kind == 6 && dice.below(3) == 0) {
            world.addPin({.a = bodies[one], .point = world.body(bodies[one]).position});
        }
    }

private slots:
    void aBallFallsAndBounces_data() { addSolvers(); }
    void aBallFallsAndBounces()
    {
        QFETCH(double, tolerance);
        for (const Vec2 down : {Vec2{0, -1}, Vec2{0.6, 0.8}}) {
            World world = worldWith(down * 10);
            const BodyId floor =
                world.add({.shape = Box{1, 20}, .type = BodyType::Static, .angle = angleOf(down)});
            const BodyId ball = world.add({.shape = Circle{0.5}, .position = down * -6, .restitution = 0.8});
            const std::vector<Impact> impacts = run(world, 1.8);
            QVERIFY(impacts.size() == 1 && impacts[0].a == floor && impacts[0].b == ball);
            COMPARE_NEAR(impacts[0].t, 1, tolerance);
            COMPARE_NEAR(impacts[0].speed, 10, 10 * tolerance);
            COMPARE_NEAR(-dot(world.body(ball).position, down), 1 + 0.64 * 5, 5 * tolerance);
        }
    }

    void forcesTorquesAndImpulsesFollowNewton_data() { addSolvers(); }
    void forcesTorquesAndImpulsesFollowNewton()
    {
        QFETCH(double, tolerance);
        World world = worldWith({});
        const BodyId disc = world.add({.shape = Circle{1}, .mass = 2}); // I = 1
        run(world, 1, [&] {
            world.applyForce(disc, {4, 0}, world.body(disc).position + Vec2{0, -0.5});
            world.applyTorque(disc, 1);
        });
        run(world, 1); // they have stopped acting
        COMPARE_NEAR(world.body(disc).position.x, 1 + 2, tolerance);
        COMPARE_NEAR(world.body(disc).angle, 1.5 + 3, tolerance);
        world.applyImpulse(disc, {0, 6}, world.body(disc).position + Vec2{-0.5, 0});
        COMPARE_NEAR(world.body(disc).velocity.y, 3, 1e-12);
        COMPARE_NEAR(world.body(disc).angularVelocity, 0, tolerance);
    }

    void aStackStandsWhileOtherBodiesComeAndGo_data() { addSolvers(); }
    void aStackStandsWhileOtherBodiesComeAndGo()
    {
        World world = worldWith({0, -9.81});
        const BodyId floor = addFloor(world);
        BodyId top;
        for (int i = 0; i < 8; ++i) {
            top = world.add({.shape = Box{1, 1}, .position = {0, 0.5 + i}});
        }
        const BodyId hung = world.add({.shape = Circle{0.2}, .position = {-5, 2}});
        world.addPin({.a = hung, .point = {-5, 3}});
        run(world, 2);
        std::deque<BodyId> shots;
        run(world, 3, [&] {
            shots.push_back(world.add({.shape = Circle{0.1}, .position = {3, 5}, .velocity = {30, 0}}));
            if (shots.size() > 40) {
                world.remove(shots.front());
                shots.pop_front();
            }
        });
        QVERIFY(length(world.body(top).position - Vec2{0, 7.5}) < 0.03 &&
                length(world.body(top).velocity) < 1e-3);
        QVERIFY(length(world.body(hung).position - Vec2{-5, 2}) < 1e-3);
        QVERIFY2(world.state().motion.size() < 60, "slots are used again");

        world.remove(floor);
        run(world, 1);
        COMPARE_NEAR(world.body(top).velocity.y, -9.81, 0.1);
    }

    void anIdNeverNamesAnotherBody()
    {
        World world;
        const BodyId first = world.add({.shape = Circle{}});
        const JointId pin = world.addPin({.a = first});
        const World copy = world;
        world.remove(first);
        const BodyId second = world.add({.shape = Circle{}, .position = {1, 0}});
        QVERIFY(!world.contains(first) && !world.contains(pin) && world.bodies() == std::vector{second});
        QVERIFY(faultOf([&] { world.body(first); }) == BadArgument::Fault::UnknownId);
        QVERIFY(copy.contains(first) && copy.contains(pin) && !copy.contains(second));
    }

    void bodiesCollideOnceTheirPinOrFilterAllows_data() { addSolvers(); }
    void bodiesCollideOnceTheirPinOrFilterAllows()
    {
        World world = worldWith({0, -9.81});
        const BodyId floor = addFloor(world);
        const BodyId pinned = world.add({.shape = Box{1, 1}, .position = {0, 0.6}});
        const BodyId ghost = world.add({.shape = Box{1, 1}, .position = {5, 0.6}, .filter = {.mask = 2}});
        const BodyId reformed = world.add({.shape = Box{1, 1}, .position = {10, 2}, .filter = {.mask = 0}});
        const JointId pin = world.addPin({pinned, floor, {0, 0.6}});
        run(world, 0.3);
        world.remove(pin);
        world.setFilter(reformed, {});
        run(world, 2);
        COMPARE_NEAR(world.body(pinned).position.y, 0.5, 0.01);
        COMPARE_NEAR(world.body(reformed).position.y, 0.5, 0.01);
        QVERIFY(world.body(ghost).position.y < -20);
    }

    void aSensorSeesEvenABullet_data() { addSolvers(); }
    void aSensorSeesEvenABullet()
    {
        World world = worldWith({});
        const BodyId gate = world.add({.shape = Box{0.1, 10}, .type = BodyType::Static, .isSensor = true});
        const BodyId bullet = world.add({.shape = Circle{0.01}, .position = {-3, 1}, .velocity = {400, 0}});
        const BodyId walker = world.add({.shape = Circle{0.5}, .position = {-1.05, -1}, .velocity = {1, 0}});
        world.step(dt);
        const std::vector<SensorEvent> first = world.sensorEvents();
        QVERIFY(first.size() == 2 && first[0].visitor == bullet && first[0].entered && !first[1].entered);
        QVERIFY(run(world, 0.45).empty() && world.bodiesIn(gate).empty());
        QVERIFY(run(world, 0.1).empty() && world.bodiesIn(gate) == std::vector{walker});
        world.remove(walker);
        world.step(dt);
        QVERIFY(world.sensorEvents().size() == 1 && !world.sensorEvents()[0].entered);
    }

    void aBodyThatJumpsWheneverItStandsJumpsOnce_data() { addSolvers(); }
    void aBodyThatJumpsWheneverItStandsJumpsOnce()
    {
        World world = worldWith({0, -9.81});
        world.add({.shape = Box{40, 1}, .type = BodyType::Static, .position = {0, -0.5}});
        const BodyId ball = world.add({.shape = Circle{0.5}, .position = {0, 0.5}});
        double highest = 0;
        for (int step = 0; step < 55; ++step) {
            world.step(1.0 / 60);
            world.applyImpulse(ball, {0, world.contacts(ball).empty() ? 0.0 : 5.0});
            highest = std::max(highest, world.body(ball).position.y - 0.5);
        }
        QVERIFY(std::abs(highest - 25 / (2 * 9.81)) < 0.02);
    }

    void aRemovedBodyIsInNoSensor()
    {
        World world({.gravity = {}});
        const BodyId sensor = world.add({.shape = Box{5, 5}, .type = BodyType::Static, .isSensor = true});
        const BodyId ball = world.add({.shape = Circle{0.05}});
        world.step(0.01);
        QCOMPARE(world.bodiesIn(sensor).size(), 1);
        world.remove(ball);
        QVERIFY(world.bodiesIn(sensor).empty());
    }

    void aRayFindsTheFirstBodyInItsMask()
    {
        World world;
        world.add({.shape = Circle{1}}); // the ray starts inside this
        const BodyId disc = world.add({.shape = Circle{1}, .position = {5, 0.6}, .filter = {.category = 2}});
        const BodyId diamond = world.add({.shape = Box{2, 2}, .position = {10, 0.2}, .angle = pi / 4});
        const RayHit near = world.castRay({}, {20, 0}).value();
        QVERIFY(near.body == disc &&
                length(near.point - Vec2{4.2, 0}) + length(near.normal - Vec2{-0.8, -0.6}) < 1e-12);
        const RayHit far = world.castRay({}, {20, 0}, 1).value();
        QVERIFY(far.body == diamond);
        COMPARE_NEAR(far.fraction, (10.2 - std::sqrt(2)) / 20, 1e-12);
        QVERIFY(!world.castRay({}, {4, 0}) && !world.castRay({3, 3}, {3, 3}));
    }

    void badArgumentsChangeNothing()
    {
        using Fault = BadArgument::Fault;
        World world;
        const BodyId body = world.add({.shape = Box{}});
        QVERIFY(faultOf([&] { world.add({}); }) == Fault::OutOfRange);
        QVERIFY(faultOf([&] { world.add({.shape = Circle{-1}}); }) == Fault::OutOfRange);
        QVERIFY(faultOf([&] { world.add({.shape = Box{}, .mass = 0}); }) == Fault::OutOfRange);
        QVERIFY(faultOf([&] { world.add({.shape = Polygon{}}); }) == Fault::NotConvex);
        QVERIFY(faultOf([&] { world.addPin({body, body}); }) == Fault::SameEnds);
        QVERIFY(faultOf([&] { world.applyForce(body, {std::nan(""), 0}); }) == Fault::OutOfRange);
        QVERIFY(faultOf([&] { world.step(0); }) == Fault::OutOfRange);
        QVERIFY(world.bodies().size() == 1 && world.state().joints.empty() && world.time() == 0);
    }

    void nothingOverlapsOrEscapesWhateverIsAddedAndRemoved_data() { addSolvers(); }
    void nothingOverlapsOrEscapesWhateverIsAddedAndRemoved()
    {
        const auto check = [](Dice& dice) {
            World world = worldWith({0, -9.81});
            addFloor(world);
            for (const double x : {-4.5, 4.5}) {
                world.add({.shape = Box{1, 100}, .type = BodyType::Static, .position = {x, 0}});
            }
            std::vector<BodyId> bodies;
            double deepest = 0;
            for (int round = 0; round < 80; ++round) {
                meddle(world, bodies, dice);
                World copy = world;
                run(world, 0.05);
                run(copy, 0.05);
                deepest = std::max(deepest, deepestOverlap(world.state()));
                for (const BodyId id : bodies) {
                    const Vec2 at = world.body(id).position;
                    if (at != copy.body(id).position || !Bounds{{-4, 4}, {0, 50}}.contains(at)) {
                        return QString(" a body is at (%1, %2)").arg(at.x).arg(at.y);
                    }
                }
            }
            return deepest < 0.1 ? QString() : QString(" overlap %1").arg(deepest);
        };
        QCOMPARE(faultsOverSeeds(8, check), "");
    }

    void aNetOfTwoParticlesIsAPendulum()
    {
        Net net(1);
        for (int i = 0; i < 40; ++i) { // so that it grows, and the link is a long one
            net.setPinned(net.addParticle({}));
        }
        const Index bob = net.addParticle({std::sin(0.02), -std::cos(0.02), 0});
        net.addLink(0, bob);
        Xpbd solver;
        for (int step = 0; step < 1000; ++step) {
            solver.step(net, pi / std::sqrt(9.81) / 1000); // half a period
        }
        COMPARE_NEAR(net.position(bob).x, -0.02, 1e-4);
        QVERIFY(faultOf([&] { net.addLink(0, 41); }) == BadArgument::Fault::UnknownId);
    }
};

TIMESTEP_SUITE(WorldTest)

} // namespace timestep

#include "world_test.moc"
