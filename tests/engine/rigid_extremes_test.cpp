// Scenes that are hard for a rigid-body solver, each against its closed form.

#include "lessons/sandbox/scenes.h"
#include "tests/support/rigid_trial.h"

#include <random>

namespace timestep {

class RigidExtremesTest : public QObject {
    Q_OBJECT

    static constexpr double g = 9.81;

    static BodySpec disc(double radius, Vec2 position, Vec2 velocity = {}, double mass = 1)
    {
        return {.shapes = circleShape(radius),
                .position = position,
                .velocity = velocity,
                .mass = mass,
                .restitution = 1};
    }

    static BodySpec wall(Vec2 position, Vec2 size)
    {
        return {.shapes = boxShape(size.x, size.y),
                .position = position,
                .friction = 0.5,
                .type = BodyType::Static};
    }

    static BodySpec floor() { return wall({0, -0.5}, {200, 1}); }

    /// The range of the energy, the widest joint and the deepest overlap, over a run.
    struct Extremes {
        Interval energy;
        double jointGap = 0;
        double overlap = 0;
    };

    static Extremes watch(RigidTrial& trial, double seconds)
    {
        Extremes seen;
        const auto note = [&] {
            seen.energy.include(trial.world.totals().energy());
            seen.jointGap = std::max(seen.jointGap, trial.world.totals().jointGap);
            seen.overlap = std::max(seen.overlap, deepestOverlap(trial.world.state()));
        };
        note();
        trial.run(seconds, note);
        return seen;
    }

private slots:
    void aStraightBridgeStaysStraight()
    {
        for (const int planks : {2, 10, 40}) {
            Scene scene = sandbox::chain(planks, 1);
            scene.pin(planks - 1, theWorld, {static_cast<double>(planks), 0});
            RigidTrial trial(scene, g);
            const Extremes seen = watch(trial, 1);
            QVERIFY(seen.energy.high <= 0 && seen.jointGap < 1e-6 && trial.events.empty());
            COMPARE_NEAR(trial[planks / 2].x.y, 0, 1e-4 * planks);
        }
    }

    void aHeavyBodyThatLandsOnLightOnesStaysDown()
    {
        std::mt19937 random(1);
        for (const double mass : {1.0, 5.0, 30.0, 300.0}) {
            for (const int crates : {1, 2, 4}) {
                const double drop = std::uniform_real_distribution(1.0, 8.0)(random);
                Scene scene{.bodies = {BodySpec{.shapes = boxShape(0.8, 0.8),
                                                .position = {0, 0.5 * crates + 0.4 + drop},
                                                .mass = mass},
                                       floor()}};
                for (int i = 0; i < crates; ++i) {
                    scene.add({.shapes = boxShape(1, 0.5), .position = {0, 0.25 + 0.5 * i}});
                }
                RigidTrial trial(scene, g, Solver::Realtime);
                double rebound = 0;
                trial.run(1.6, [&] { rebound = std::max(rebound, trial[0].v.y); });
                // With no restitution it keeps none of m·g·h. A hundredth is allowed.
                QVERIFY(square(rebound) / 2 < 0.01 * g * drop);
                const double speed = std::sqrt(2 * g * drop);
                COMPARE_NEAR(trial.events.at(0).impulse, mass * speed, 0.15 * mass * speed);
            }
        }
    }

    void aWhippingChainLosesOnlyWhatItsImpactsTake()
    {
        RigidTrial trial(sandbox::chain(20, 0.05), g);
        const Extremes seen = watch(trial, 2);
        const double scale = 20 * g * 0.5; // from level to hanging straight down
        QVERIFY(seen.energy.high < 1e-4 * scale && seen.jointGap < 1e-8 &&
                trial.count(Event::Type::Limit) == 0);
        COMPARE_NEAR(trial.world.totals().energy() + trial.energyLost(), 0, 1e-3 * scale);
    }

    void aHeavyBobOnALightOneKeepsItsEnergy()
    {
        RigidTrial trial({.bodies = {disc(0.05, {1, 0}, {}, 0.1), disc(0.05, {2, 0}, {}, 10)},
                          .joints = {{0, theWorld, {Vec2{}}}, {0, 1, {{1, 0}}}}},
                         g);
        const Extremes seen = watch(trial, 4);
        QVERIFY(seen.energy.size() < 1e-4 * 10 * g * 2 && seen.jointGap < 1e-8);
    }

    void aLightCrateCarriesAHeavyOne_data() { RigidTrial::addSolvers(); }
    void aLightCrateCarriesAHeavyOne()
    {
        QFETCH(double, tolerance);
        const auto crate = [](double y, double mass) {
            return BodySpec{.shapes = boxShape(1, 1), .position = {0, y}, .mass = mass, .friction = 0.5};
        };
        for (const double mass : {1e2, tolerance < 1e-3 ? 1e9 : 1e4}) {
            RigidTrial trial({.bodies = {crate(0.5, 1), crate(1.5, mass), floor()}}, g);
            trial.run(3);
            COMPARE_NEAR(length(trial[0].x - Vec2{0, 0.5}) + length(trial[1].x - Vec2{0, 1.5}), 0, tolerance);
        }
    }

    /// Galperin's billiard: with masses in the ratio 100ⁿ, the impacts count out the digits of π.
    void aSqueezedBlockCountsPi()
    {
        RigidTrial trial(
            {.bodies = {disc(0.5, {2, 0}), disc(0.5, {4, 0}, {-1, 0}, 1e8), wall({-0.5, 0}, {1, 10})}});
        const Extremes seen = watch(trial, 16);
        QVERIFY(seen.energy.size() < 1e-9 * 5e7 && seen.overlap < 1e-6);
        COMPARE_NEAR(static_cast<double>(trial.count(Event::Type::Impact)), 31415,
                     1); // the last comes much later
    }

    /// It leaves where cos θ = ⅔·cos θ₀, at the speed √(g·R·cos θ).
    void aBeadLeavesADomeAtAnyTimeStep()
    {
        for (const double dt : {1e-3, 0.25, 2.0}) {
            const BodySpec dome{.shapes = circleShape(0.1), .type = BodyType::Static};
            RigidTrial trial({.bodies = {disc(0.01, heading(pi / 2 - 0.01) * 0.11), dome}}, g);
            trial.dt = dt;
            trial.run(2);
            const double cosine = 2 * std::cos(0.01) / 3;
            COMPARE_NEAR(trial[0].v.x, std::sqrt(g * 0.11 * cosine) * cosine, 1e-5);
        }
    }

    void aStiffSpringSagsByHookesLaw_data() { RigidTrial::addSolvers(); }
    void aStiffSpringSagsByHookesLaw()
    {
        for (const double stiffness : {1e4, 1e6, 1e9}) {
            RigidTrial trial({.bodies = {disc(0.1, {})},
                              .springs = {{0, theWorld, {}, {0, 1}, 1, stiffness, std::sqrt(stiffness)}}},
                             g);
            trial.run(0.5);
            COMPARE_NEAR(trial[0].x.y * stiffness / g, -1, 1e-3);
        }
    }

    void heavyDampingGivesTheTerminalSpeed_data() { RigidTrial::addSolvers(); }
    void heavyDampingGivesTheTerminalSpeed()
    {
        BodySpec ball = disc(0.5, {});
        ball.linearDamping = 100;
        RigidTrial trial({.bodies = {ball}}, g);
        trial.run(1);
        COMPARE_NEAR(trial[0].v.y, -g / 100, 1e-6);
    }

    void aPerfectBounceLasts_data() { RigidTrial::addSolvers(); }
    void aPerfectBounceLasts()
    {
        QFETCH(double, tolerance);
        RigidTrial trial({.bodies = {disc(0.1, {0, 0.3}), floor()}}, g);
        COMPARE_NEAR(watch(trial, 20).energy.size() / (g * 0.2), 0, 3 * tolerance);
    }

    void aTiltedBoxBouncesNoHigherThanItFellFrom_data() { RigidTrial::addSolvers(); }
    void aTiltedBoxBouncesNoHigherThanItFellFrom()
    {
        QFETCH(double, tolerance);
        const BodySpec box{.shapes = boxShape(0.5, 0.4), .position = {0, 2}, .angle = 10, .restitution = 0.9};
        RigidTrial trial({.bodies = {box, floor()}}, g);
        COMPARE_NEAR(watch(trial, 6).energy.high / (g * 2), 1, tolerance);
    }

    void aBallStruckIntoANearWallGainsNothing_data() { RigidTrial::addSolvers(); }
    void aBallStruckIntoANearWallGainsNothing()
    {
        RigidTrial trial(
            {.bodies = {disc(0.05, {-2, 0}, {100, 0}), disc(0.05, {}), wall({0.3, 0}, {0.02, 2})}});
        COMPARE_NEAR(watch(trial, 0.5).energy.high, 5000, 1e-2);
        QVERIFY(trial[1].x.x < 0.3);
    }

    void aBallWhirlsOnAtItsSpeed_data() { RigidTrial::addSolvers(); }
    void aBallWhirlsOnAtItsSpeed()
    {
        QFETCH(double, tolerance);
        RigidTrial trial({.bodies = {disc(0.05, {0.5, 0}, {0, 20})}, .joints = {{0, theWorld, {Vec2{}}}}});
        const Interval energy = watch(trial, 1).energy;
        COMPARE_NEAR(energy.low / energy.high, 1, tolerance);
    }

    /// The point of a rod that grips the floor leaves straight up, and angular momentum about it is
    /// conserved.
    void anOffCentreBounceWithFrictionLeavesByNewtonsRule_data() { RigidTrial::addSolvers(); }
    void anOffCentreBounceWithFrictionLeavesByNewtonsRule()
    {
        const Vec2 arm = headingInDegrees(70) * 0.5;
        const BodySpec rod{.shapes = boxShape(1, 1e-3),
                           .position = arm + Vec2{0, 0.01},
                           .angle = 70,
                           .velocity = {0, -4},
                           .restitution = 0.5,
                           .friction = 50};
        RigidTrial trial({.bodies = {rod, floor()}});
        trial.run(trial.dt);
        const double spin = -arm.x * (4 + 2) / (1.0 / 3);
        COMPARE_NEAR(trial[0].spin, spin, 0.02);
        COMPARE_NEAR(trial[0].v.y, 2 + spin * arm.x, 0.02);
    }

    /// It leaves the wall at ⅔ of its starting height, with its centre moving at √(g·L·sin³θ₀)/3.
    void aThinLadderSlidesWithoutImpacts()
    {
        const Vec2 way = headingInDegrees(70);
        const Vec2 centre = way * 2 + Vec2{way.y, way.x} * 1e-3;
        RigidTrial trial({.bodies = {BodySpec{.shapes = boxShape(4, 2e-3), .position = centre, .angle = 110},
                                     floor(), wall({-0.5, 5}, {1, 10})}},
                         g);
        trial.run(0.95);
        QVERIFY(trial.events.empty());
        COMPARE_NEAR(trial[0].v.x, std::sqrt(g * 4 * way.y * way.y * way.y) / 3, 3e-3);
    }

    void aLongBridgeIsNotYankedUpWhenItGetsMoreSubsteps()
    {
        for (const int planks : {60, 150, 300}) {
            RigidTrial trial(sandbox::bridge(planks), g, Solver::Realtime);
            const double start = trial.world.totals().energy();
            const Extremes seen = watch(trial, 6);
            COMPARE_NEAR(seen.energy.high / start, 1, 1e-2);
            COMPARE_NEAR(seen.jointGap, 0, 0.03);
        }
    }

    void aPyramidStandsUnderTheExactSolver()
    {
        RigidTrial trial(sandbox::pyramid(30), g);
        const Extremes seen = watch(trial, 0.5);
        QVERIFY(seen.energy.size() < 1e-6 * seen.energy.high && trial.events.empty());
    }

    void aLargePileLandsWithinItsBoundOnWork()
    {
        RigidTrial trial(sandbox::pile(70), g);
        const double start = trial.world.totals().energy();
        const Extremes seen = watch(trial, 3);
        QVERIFY(seen.energy.high < start * (1 + 1e-9) && seen.overlap < 1e-3);
        QVERIFY(trial.count(Event::Type::Crowd) > 0 && trial.count(Event::Type::Limit) == 0);
    }

    void stepsPastTheBoundOnlyLoseEnergy_data()
    {
        QTest::addColumn<double>("speed");
        for (const double speed : {3.0, 4.0, 4.1, 5.0}) {
            QTest::addRow("%g", speed) << speed;
        }
    }

    /// A spring that swings millions of times a second puts every step past the bound.
    void stepsPastTheBoundOnlyLoseEnergy()
    {
        QFETCH(double, speed);
        Scene scene = sandbox::chain(6, 0.5);
        const int weight = scene.add(disc(0.2, {3.3, 0}, {0, -speed}, 50));
        scene.springs.push_back({weight, weight - 1, {3.3, 0}, {3, 0}, 0.3, 1e16});
        scene.add(wall({0, -2.5}, {20, 0.02}));
        RigidTrial trial(scene, g);
        double last = trial.world.totals().energy();
        double rise = 0;
        trial.run(2, [&] {
            rise = std::max(rise, trial.world.totals().energy() -
                                      std::exchange(last, trial.world.totals().energy()));
            QVERIFY(trial.world.totals().jointGap < 1e-5 && trial[weight].x.y > -2.3);
        });
        COMPARE_NEAR(rise, 0, 1e-6);
        QVERIFY(trial.count(Event::Type::Limit) >= 120);
        QVERIFY2(trial[weight].x.y < -2, "it must not just stand still");
    }
};

TIMESTEP_SUITE(RigidExtremesTest)

} // namespace timestep

#include "rigid_extremes_test.moc"
