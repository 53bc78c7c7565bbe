#include "tests/support/suite.h"

#include "engine/collide/convex_parts.h"
#include "tests/support/rigid_trial.h"

namespace timestep {

class JointsTest : public QObject {
    Q_OBJECT

    static constexpr double g = 9.81;

    static BodySpec block(Vec2 at, double mass = 1, Vec2 size = {1, 1})
    {
        return {.shapes = boxShape(size.x, size.y), .position = at, .mass = mass, .friction = 0.6};
    }

    static BodySpec ground()
    {
        return {.shapes = boxShape(100, 1), .position = {0, -0.5}, .friction = 0.6, .type = BodyType::Static};
    }

    /// Two crates that have fallen asleep, one on the other, on the floor.
    static SceneWorld sleepingPair()
    {
        SceneWorld world(Scene{.bodies = {block({0, 0.5}), block({0, 1.5}), ground()}});
        run(world, 1);
        return world;
    }

    static void run(World& world, double seconds)
    {
        for (int step = 0; step < 60 * seconds; ++step) {
            world.step(1.0 / 60);
        }
    }

private slots:
    void aRopeThatComesTautSharesTheMomentum_data() { RigidTrial::addSolvers(); }
    void aRopeThatComesTautSharesTheMomentum()
    {
        QFETCH(double, tolerance);
        Scene scene{
            .bodies = {block({0, 0}, 3), block({2, 0}, 1)},
            .joints = {
                {.a = 0, .b = 1, .points = {{0, 0}, {2, 0}}, .kind = JointKind::Rope, .length = 3.03}}};
        scene.bodies[1].edit([](BodySpec& body) { body.velocity = {4, 0}; });
        RigidTrial trial(scene);
        trial.run(1);
        COMPARE_NEAR(trial[0].v.x, 1, tolerance);
        COMPARE_NEAR(trial[1].v.x, 1, tolerance);
        COMPARE_NEAR(trial.energyLost() / (8 - 2), 1, 2 * tolerance);
    }

    void aWeightStopsAtItsPulleyAndHoldsTheOther_data() { RigidTrial::addSolvers(); }
    void aWeightStopsAtItsPulleyAndHoldsTheOther()
    {
        QFETCH(double, tolerance);
        RigidTrial trial({.bodies = {block({-2, 0}, 3), {{.shapes = circleShape(0.25), .position = {2, 0}}}},
                          .joints = {{0, 1, {{-2, 0}, {-2, 2}, {2, 2}, {2, 0}}, JointKind::Rope}}},
                         g);
        trial.run(2);
        COMPARE_NEAR(trial[1].x.y, 1.75, tolerance);
        COMPARE_NEAR(length(trial.world.loads()[0].force) / (3 * g), 1, tolerance);
    }

    void aStrongMotorStopsAtItsLimit_data() { RigidTrial::addSolvers(); }
    void aStrongMotorStopsAtItsLimit()
    {
        QFETCH(double, tolerance);
        for (const double arm : {0.04, 4.0}) {
            RigidTrial trial({.bodies = {block({arm, 0}, 0.05, {0.08, 0.015})},
                              .joints = {{.a = 0,
                                          .points = {Vec2{}},
                                          .limits = Interval{-25, 30},
                                          .motor = MotorSpec{40, 1500}}}},
                             g);
            trial.run(5);
            COMPARE_NEAR(trial[0].angle, 30 * degree, tolerance);
        }
    }

    void limbsThatStartOverlappedPassThroughEachOther_data() { RigidTrial::addSolvers(); }
    void limbsThatStartOverlappedPassThroughEachOther()
    {
        QFETCH(double, tolerance);
        RigidTrial trial(
            {.bodies = {block({0, 1}), block({0, 0}, 1, {0.2, 1}), block({0.02, 0}, 1, {0.2, 1})},
             .joints = {{1, 0, {{0, 0.5}}}, {2, 0, {{0, 0.5}}}}});
        trial.run(1);
        COMPARE_NEAR(length(trial[2].x - Vec2{0.02, 0}) + trial.world.totals().kinetic, 0, tolerance / 100);
    }

    /// It goes up under g·(sin θ + μ·cos θ), and comes down under g·(sin θ − μ·cos θ).
    void aBlockTurnsRoundOnARoughSlopeAtAnyTimeStep()
    {
        Dice dice(5);
        for (int trials = 0; trials < 20; ++trials) {
            const double speed = dice.between(2, 6);
            const Vec2 gravity = heading(-120 * degree) * g;
            Scene scene{.bodies = {block({0, 0.15}, 1, {1, 0.3}), ground()}};
            scene.bodies[0].edit([&](BodySpec& body) {
                body.velocity = {speed, 0};
                body.friction = 0.15;
            });
            RigidTrial trial(scene);
            trial.set(&WorldSettings::gravity, gravity);
            trial.dt = 1 / std::floor(dice.between(2, 60));
            trial.run(2);
            const double up = -gravity.x - 0.3 * gravity.y;
            const double down = -gravity.x + 0.3 * gravity.y;
            COMPARE_NEAR(trial[0].x.x, square(speed) / (2 * up) - down * square(2 - speed / up) / 2, 1e-4);
        }
    }

    void aLimitHoldsASmallWeightOnALongArm_data() { RigidTrial::addSolvers(); }
    void aLimitHoldsASmallWeightOnALongArm()
    {
        QFETCH(double, tolerance);
        RigidTrial trial({.bodies = {{{.shapes = circleShape(0.01), .position = {5, 0}}}},
                          .joints = {{.a = 0, .points = {Vec2{}}, .limits = Interval{-30, 0}}}},
                         g);
        trial.run(3);
        COMPARE_NEAR(trial[0].x.y, -2.5, tolerance);
        COMPARE_NEAR(trial.world.loads()[0].torque / (g * 5 * std::sqrt(0.75)), 1, tolerance);
    }

    void aLiftDoesTheWorkOfItsLoad_data() { RigidTrial::addSolvers(); }
    void aLiftDoesTheWorkOfItsLoad()
    {
        QFETCH(double, tolerance);
        RigidTrial trial({.bodies = {block({}, 2)},
                          .joints = {{.a = 0,
                                      .kind = JointKind::Slider,
                                      .direction = {0, 3},
                                      .motor = MotorSpec{{1.5, 2 * (g + 3)}}}}},
                         g);
        trial.run(2); // half a second at 3 m/s², and then steadily
        const double height = 0.375 + 1.5 * 1.5;
        COMPARE_NEAR(trial[0].x.y, height, 10 * tolerance);
        COMPARE_NEAR(trial.world.totals().work / (2 * g * height + 1.5 * 1.5), 1, 10 * tolerance);
    }

    void weldedBodiesSpinAsOneAndPullOnTheirWeld_data() { RigidTrial::addSolvers(); }
    void weldedBodiesSpinAsOneAndPullOnTheirWeld()
    {
        QFETCH(double, tolerance);
        RigidTrial trial(
            {.bodies = {block({-1, 0}), block({1, 0})}, .joints = {{0, 1, {Vec2{}}, JointKind::Weld}}});
        trial.world.applyImpulse({1}, {0, 7});
        trial.run(1);
        const double spin = 7 / (2 + 2.0 / 6);
        COMPARE_NEAR(trial[0].spin, spin, 10 * tolerance);
        COMPARE_NEAR(trial.world.totals().momentum.y, 7, 1e-5);
        COMPARE_NEAR(length(trial.world.loads()[0].force) / square(spin), 1, 1e-3);
        QVERIFY(trial.world.totals().jointGap < 1e-6);
    }

    void aWeldCarriesWhatRestsOnItsShelf_data() { RigidTrial::addSolvers(); }
    void aWeldCarriesWhatRestsOnItsShelf()
    {
        RigidTrial trial({.bodies = {block({2, 0}, 1, {4, 0.2}), block({3, 0.6}, 5)},
                          .joints = {{0, theWorld, {Vec2{}}, JointKind::Weld}}},
                         g);
        trial.run(2);
        COMPARE_NEAR(trial.world.loads()[0].force.y, 6 * g, 0.05);
        COMPARE_NEAR(trial.world.loads()[0].torque, (2 + 15) * g, 0.5);
    }

    void whatCannotBeAJointIsRefused()
    {
        World world;
        const BodyId ball = world.add({.shape = {Circle{1}}});
        QVERIFY_THROWS_EXCEPTION(BadArgument, world.addRod({ball, {}, {}, {}}));
        QVERIFY_THROWS_EXCEPTION(BadArgument, world.addRope({ball, {}, {{0, 0}, {0, 2}}, 1.0}));
        QVERIFY_THROWS_EXCEPTION(BadArgument, world.addPin({.a = ball, .limits = Interval{1, 2}}));
        QVERIFY_THROWS_EXCEPTION(BadArgument, world.addSlider({.a = ball, .direction = {}}));
        QVERIFY(world.loads().empty());
    }

    void aSleeperWakesForAnythingThatCouldMoveIt()
    {
        using Change = std::function<void(SceneWorld&)>;
        const std::vector<Change> changes{
            [](SceneWorld& world) { world.remove(BodyId{0}); },
            [](SceneWorld& world) { world.remove(BodyId{2}); },
            [](SceneWorld& world) {
                world.setPosition({2}, {0, -3});
            },
            [](SceneWorld& world) { world.setFilter({2}, {.mask = 0}); },
            [](SceneWorld& world) {
                world.applyImpulse({0}, {0, 6});
            },
            [](SceneWorld& world) {
                world.applyForce({1}, {300, 0});
            },
            [](SceneWorld& world) {
                world.adjust({.gravity = {0, 1}});
            },
            [](SceneWorld& world) {
                world.addSpring({.a = {1}, .from = {0, 1.5}, .to = {0, 5}, .length = 1, .stiffness = 50});
            },
            [](SceneWorld& world) {
                world.addSlider({.a = {1}, .motor = Motor{1, 100}});
            },
            [](SceneWorld& world) {
                world.add({.shape = {Circle{0.2}}, .position = {-3, 1.6}, .velocity = {30, 0}});
            },
            [](SceneWorld& world) {
                world.add({.shape = {Circle{0.2}},
                           .type = BodyType::Kinematic,
                           .position = {-0.8, 1.5},
                           .velocity = {1, 0}});
            },
        };
        for (const Change& change : changes) {
            SceneWorld world = sleepingPair();
            QVERIFY(world.isAsleep({0}) && world.isAsleep({1}));
            change(world);
            run(world, 0.4);
            QVERIFY2(length(world.body({1}).position - Vec2{0, 1.5}) > 0.05,
                     QByteArray::number(&change - changes.data()));
        }
    }

    void sleepersKeepTheirForces()
    {
        double weight = 0;
        for (const ContactForce& contact : sleepingPair().contacts(BodyId{2})) {
            weight += std::abs(contact.force.y);
        }
        COMPARE_NEAR(weight, 2 * g, 0.05);
    }

    void whatIsOnlySlowStaysAwake()
    {
        Scene scene{.bodies = {block({0, 0.5}),
                               {{.shapes = circleShape(0.5),
                                 .position = {5, 0.5},
                                 .velocity = {0.004, 0},
                                 .spin = -0.008,
                                 .friction = 1}},
                               {{.shapes = circleShape(0.5), .position = {10.002, 5}}},
                               ground()}};
        scene.bodies[0].edit([](BodySpec& puck) {
            puck.friction = 0;
            puck.velocity = {0.004, 0};
        });
        scene.pin(2, theWorld, {10, 15});
        SceneWorld world(scene);
        run(world, 10);
        COMPARE_NEAR(world.body({0}).position.x, 0.04, 1e-4);
        COMPARE_NEAR(world.body({1}).position.x, 5.04, 1e-3);
        QCOMPARE(world.realtimeSolver()->sleeperCount(), 0);
    }

    void aCrateThatOverhangsByAHairStillFalls()
    {
        SceneWorld world(Scene{.bodies = {block({50.002, 0.5}), ground()}});
        run(world, 5);
        QVERIFY(world.body({0}).position.y < -1);
    }

    void convexPartsCoverAConcaveOutline()
    {
        const QString faults = faultsOverSeeds(200, [](Dice& dice) {
            std::vector<Vec2> star;
            double area = 0;
            for (std::size_t i = 0, count = 4 + dice.below(20); i < count; ++i) {
                star.push_back(heading(-2 * pi * static_cast<double>(i) / static_cast<double>(count)) *
                               dice.between(0.2, 2));
            }
            for (std::size_t i = 0; i < star.size(); ++i) {
                area -= cross(star[i], star[(i + 1) % star.size()]) / 2;
            }
            for (const std::vector<Vec2>& part : convexParts(star)) {
                area -= Hull::polygon(part).area();
            }
            return std::abs(area) < 1e-9 ? QString() : QString("area out by %1").arg(area);
        });
        QCOMPARE(faults, "");
    }
};

TIMESTEP_SUITE(JointsTest)

} // namespace timestep

#include "joints_test.moc"
