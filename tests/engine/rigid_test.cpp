#include "engine/collide/broad_phase.h"
#include "engine/collide/contact.h"
#include "engine/math/wide.h"
#include "lessons/sandbox/scenes.h"
#include "tests/support/rigid_trial.h"

#include <QScopedValueRollback>

namespace timestep {

class RigidTest : public QObject {
    Q_OBJECT

    using Trial = RigidTrial;

    static BodySpec ball(Vec2 position, Vec2 velocity = {}, double mass = 1)
    {
        return {.shapes = circleShape(0.5),
                .position = position,
                .velocity = velocity,
                .mass = mass,
                .restitution = 1};
    }

    static BodySpec floor(double friction = 0)
    {
        return {.shapes = boxShape(200, 1),
                .position = {0, -0.5},
                .friction = friction,
                .type = BodyType::Static};
    }

    static std::vector<ShapeSpec> anyShape(Dice& dice)
    {
        const double kind = dice.between(0, 4);
        const double size = dice.between(0.25, 0.6);
        if (kind < 2) {
            return kind < 1 ? circleShape(size) : boxShape(1.6 * size, dice.between(0.1, 0.9));
        }
        if (kind < 3) {
            return {{.points = {heading(dice.between(0, 1)) * size, heading(dice.between(2, 3)) * size,
                                heading(dice.between(4, 5)) * size}}};
        }
        return {{.radius = 0.25, .at = {-0.3, 0}}, {.size = {0.5, 0.3}, .at = {0.2, 0}}};
    }

    /// Nine bodies that fly toward each other, two of them pinned together.
    static Scene anyScene(unsigned seed, double friction, bool hasPin)
    {
        Dice dice(seed);
        Scene scene;
        for (int i = 0; i < 9; ++i) {
            const int row = i / 3;
            const Vec2 place{1.6 * (i % 3 - 1), 1.6 * row + 1};
            scene.add({.shapes = anyShape(dice),
                       .position = place,
                       .angle = dice.between(0, 360),
                       .velocity = (Vec2{0, 2.6} - place) * dice.between(0, 2) +
                                   Vec2{dice.between(-1, 1), dice.between(-1, 1)},
                       .spin = dice.between(-4, 4),
                       .mass = dice.between(0.3, 5),
                       .restitution = std::clamp(dice.between(-0.4, 1.2), 0.0, 1.0),
                       .friction = friction});
        }
        if (hasPin) {
            scene.pin(0, 1, {-0.8, 1});
        }
        return scene;
    }

private slots:
    void manifoldsAgreeWithTheSlowContacts()
    {
        Dice dice(1);
        for (int i = 0; i < 3000; ++i) {
            const Convex a(anyShape(dice)[0].hull());
            const Convex b(anyShape(dice)[0].hull());
            const Motion atA{{}, dice.between(0, 7)};
            const Motion atB{{dice.between(-1, 1), dice.between(-1, 1)}, dice.between(0, 7)};
            const double gap =
                contactBetween(a.hull.placed(atA.x, atA.angle), b.hull.placed(atB.x, atB.angle)).gap;
            const double separation = manifoldOf(a, atA.pose(), b, atB.pose(), 0).separation;
            QVERIFY(gap > 0 ? separation > 0 && separation <= gap + 1e-12
                            : std::abs(separation - gap) < 1e-12);
        }
    }

    void theBroadPhaseFindsWhatBruteForceDoes()
    {
        Dice dice(2);
        std::vector<Bounds> boxes{{{-1e6, 1e6}, {-1, 0}}, {{1e11, 1e11 + 1}, {0, 1}}, {}};
        std::vector<std::uint8_t> wanted{0, 1, 1};
        for (int i = 0; i < 600; ++i) {
            const Vec2 at{dice.between(-20, 20), dice.between(-5, 5)};
            boxes.push_back(
                {{at.x, at.x + std::exp(dice.between(-4, 2))}, {at.y, at.y + std::exp(dice.between(-4, 1))}});
            wanted.push_back(i % 3 == 0 ? 0 : 1);
        }
        std::vector<std::pair<int, int>> expected;
        for (int i = 0; i < std::ssize(boxes); ++i) {
            for (int j = i + 1; j < std::ssize(boxes); ++j) {
                if (wanted[i] + wanted[j] > 0 && overlap(boxes[i], boxes[j])) {
                    expected.emplace_back(i, j);
                }
            }
        }
        auto found = overlappingPairs(boxes, wanted);
        std::ranges::sort(found);
        QVERIFY(found == expected && found.size() > 500);
    }

    void inertiaIsTheTextbooks()
    {
        COMPARE_NEAR(massPropertiesOf(Polygon{{{0, 0}, {0, 3}, {4, 0}}}).inertia, (9.0 + 16 + 25) / 36,
                     1e-14);
        COMPARE_NEAR(massPropertiesOf({Box{1, 2, {5, 0}}, Box{2, 2, {6.5, 0}}}).inertia, (9.0 + 4) / 12,
                     1e-14);
    }

    void twoBallsFollowNewtonsRule_data() { Trial::addSolvers(); }
    void twoBallsFollowNewtonsRule()
    {
        QFETCH(double, tolerance);
        Trial trial(
            {.bodies = {ball({-3, 0}, {5, 0}, 3), ball({2, 0}, {-2, 0}, 7)}, .impact = {.scale = 0.3}});
        trial.run(1);
        const double impulse = 1.3 * 7 * 2.1; // (1 + e) × closing speed × reduced mass
        COMPARE_NEAR(trial[0].v.x, 5 - impulse / 3, tolerance);
        QCOMPARE(trial.events.size(), 1U);
        COMPARE_NEAR(trial.events[0].t, 4.0 / 7, tolerance);
        COMPARE_NEAR(trial.events[0].impulse, impulse, tolerance);
        COMPARE_NEAR(trial.events[0].energyLost, 2.1 * 49 * (1 - 0.09) / 2, tolerance);
    }

    void theNarrowestRuleWins_data() { Trial::addSolvers(); }
    void theNarrowestRuleWins()
    {
        QFETCH(double, tolerance);
        Scene scene{.zones = {{{{-1, 5}, {-1, 1}}, {.scale = 0.4}}, {{{1, 5}, {-1, 1}}, {.scale = 0.2}}},
                    .impact = {.falloff = Falloff{2, 6, 0.5}}};
        for (const double x : {-3, 0, 2, 4, 7}) {
            scene.add(ball({x, 1}, {0, -4}));
        }
        scene.bodies[3].edit([](BodySpec& body) { body.impact.scale = 0.9; });
        scene.bodies[4].edit([](BodySpec& body) { body.impact.threshold = 4.5; });
        scene.add(floor());
        Trial trial(scene);
        trial.set(&WorldSettings::rules, {.scale = 0.6});
        trial.run(0.5);
        for (int body = 0; const double scale : {0.6, 0.4, 0.2, 0.9, 0.0}) {
            COMPARE_NEAR(trial[body++].v.y, 4 * 0.75 * scale, tolerance);
        }
    }

    void aStuckPairSpinsAsOne_data() { Trial::addSolvers(); }
    void aStuckPairSpinsAsOne()
    {
        QFETCH(double, tolerance);
        Trial trial({.bodies = {ball({-2, 0.6}, {3, 0}), ball({})}, .impact = {.stick = true}});
        trial.run(2);
        const double spin = -(0.5 * 0.6 * 3) / (2 * 0.125 + 2 * 0.25); // L about the centre of mass, over I
        COMPARE_NEAR(trial[0].spin, spin, 3 * tolerance);
        COMPARE_NEAR(trial[1].spin, spin, 3 * tolerance);
        QVERIFY(trial.events.size() == 1 && trial.events[0].stuck);
    }

    void aSlidingDiscEndsUpRolling_data() { Trial::addSolvers(); }
    void aSlidingDiscEndsUpRolling()
    {
        QFETCH(double, tolerance);
        Trial trial({.bodies = {BodySpec{.shapes = circleShape(0.5),
                                         .position = {0, 0.5},
                                         .velocity = {6, 0},
                                         .friction = 0.3},
                                floor(0.3)}},
                    9.81);
        trial.run(2);
        COMPARE_NEAR(trial[0].v.x, 4, tolerance);
        COMPARE_NEAR(trial[0].x.x, 4 * 2 + 2 * 2 / (2 * 0.3 * 9.81), tolerance);
        QVERIFY(trial.events.empty());
    }

    void aSpringAndDampingFollowTheirClosedForms_data() { Trial::addSolvers(); }
    void aSpringAndDampingFollowTheirClosedForms()
    {
        QFETCH(double, tolerance);
        BodySpec damped = ball({0, 5}, {2, 0});
        damped.linearDamping = 0.7;
        Trial trial({.bodies = {ball({3, 0}), damped}, .springs = {{0, theWorld, {3, 0}, {}, 2, 4}}});
        trial.run(2);
        COMPARE_NEAR(trial[0].x.x, 2 + std::cos(2.0 * 2), 3 * tolerance);
        COMPARE_NEAR(trial[1].x.x, 2 / 0.7 * (1 - std::exp(-0.7 * 2)), tolerance);
    }

    void nothingTunnelsOutOfARoom_data() { Trial::addSolvers(); }
    void nothingTunnelsOutOfARoom()
    {
        for (unsigned seed = 0; seed < 6; ++seed) {
            Scene scene = anyScene(seed, 0.3, false);
            for (Shared<BodySpec>& body : scene.bodies) {
                body.edit([](BodySpec& spec) { spec.velocity = spec.velocity * 60; });
            }
            for (const Vec2 side : {Vec2{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
                scene.add({.shapes = boxShape(0.02, 8),
                           .position = Vec2{0, 2.6} + side * 3.5,
                           .angle = angleOf(side) / degree,
                           .type = BodyType::Static});
            }
            Trial trial(scene);
            trial.run(0.7);
            for (int body = 0; body < 9; ++body) {
                QVERIFY2(std::abs(trial[body].x.x) < 3.5 && std::abs(trial[body].x.y - 2.6) < 3.5,
                         qPrintable(QString::number(seed)));
            }
        }
    }

    void overlappedBodiesPartWithoutSpeed_data() { Trial::addSolvers(); }
    void overlappedBodiesPartWithoutSpeed()
    {
        Trial trial(
            {.bodies = {ball({}), ball({}), BodySpec{.shapes = boxShape(1, 1), .position = {0.2, 0}}}});
        trial.run(4);
        QVERIFY(deepestOverlap(trial.world.state()) < 0.01);
        QVERIFY(trial.world.totals().kinetic < 0.01);
    }

    void endlessBouncesEndWhenTheirSumSays()
    {
        Trial trial({.bodies = {ball({0, 2.5}), floor()}, .impact = {.scale = 0.9}}, 9.81);
        trial.run(13);
        COMPARE_NEAR(trial.events.back().t, std::sqrt(4 / 9.81) * 1.9 / 0.1, 0.003);
        COMPARE_NEAR(trial[0].v.y, 0, 1e-12);
    }

    void thePoliciesDiffer()
    {
        const Scene row{.bodies = {ball({-2, 0}, {3, 0}), ball({}), ball({1, 0})}};
        const Scene flat{
            .bodies = {
                BodySpec{.shapes = boxShape(1, 1), .position = {0, 1}, .velocity = {0, -3}, .restitution = 1},
                floor()}};
        for (const auto& [policy, last, spin] : {std::tuple{Policy::Simultaneous, 2.0, 0.0},
                                                 {Policy::Serial, 3.0, 2.88},
                                                 {Policy::Hybrid, 3.0, 0.0}}) {
            Trial one(row);
            Trial other(flat);
            one.set(&WorldSettings::policy, policy);
            other.set(&WorldSettings::policy, policy);
            one.run(1);
            other.run(1);
            COMPARE_NEAR(one[2].v.x, last, 1e-9);
            COMPARE_NEAR(std::abs(other[0].spin), spin, 1e-9);
        }
    }

    void aKinematicBodyPassesThroughWhatItCrushes()
    {
        for (const double restitution : {0.0, 0.5, 1.0}) {
            const BodySpec press{.shapes = boxShape(3, 0.5),
                                 .position = {0, 2},
                                 .velocity = {0, -1},
                                 .type = BodyType::Kinematic};
            Trial trial({.bodies = {ball({0, 0.5}), press, floor()}, .impact = {.scale = restitution}});
            trial.run(4);
            COMPARE_NEAR(trial[1].x.y, -2, 1e-9);
            COMPARE_NEAR(trial[0].x.y, 0.5, 1e-3);
            QCOMPARE(trial.count(Event::Type::Collapse), 1);
        }
    }

    void aStepThatWouldNotEndSaysSo()
    {
        BodySpec lid = floor();
        lid.position.y = 1.5001;
        Trial trial({.bodies = {ball({0, 0.5}, {0, 1000}), floor(), lid}});
        trial.run(trial.dt);
        QCOMPARE(trial.count(Event::Type::Limit), 1);
    }

    void randomScenesKeepTheirMomenta()
    {
        for (unsigned seed = 0; seed < 45; ++seed) {
            Trial trial(anyScene(seed, seed % 2 * 0.6, seed % 5 == 0));
            trial.set(&WorldSettings::policy, static_cast<Policy>(seed % 3));
            trial.set(&WorldSettings::rules, {.stick = seed % 7 == 0});
            const Totals start = trial.world.totals();
            trial.run(1.5);
            QVERIFY(!trial.events.empty());
            COMPARE_NEAR(length(trial.world.totals().momentum - start.momentum), 0, 1e-9);
            COMPARE_NEAR(trial.world.totals().angularMomentum, start.angularMomentum, 1e-4);
        }
    }

    void randomScenesLoseJustTheEnergyOfTheirEvents()
    {
        for (unsigned seed = 100; seed < 130; ++seed) {
            const double friction = seed % 2 * 0.6;
            Scene scene = anyScene(seed, friction, seed % 5 == 0);
            scene.add(floor(friction));
            Trial trial(scene, seed % 4 < 2 ? 9.81 : 0);
            trial.set(&WorldSettings::policy, static_cast<Policy>(seed % 3));
            const double start = trial.world.totals().energy();
            double last = start;
            double rise = 0;
            double overlap = 0;
            trial.run(2, [&] {
                rise = std::max(rise, trial.world.totals().energy() -
                                          std::exchange(last, trial.world.totals().energy()));
                overlap = std::max(overlap, deepestOverlap(trial.world.state()));
            });
            const double lost = trial.energyLost();
            const QString report = QString("seed %1: rise %2, overlap %3, missing %4")
                                       .arg(seed)
                                       .arg(rise / start)
                                       .arg(overlap)
                                       .arg((start - last - lost) / start);
            QVERIFY2(rise < 1e-5 * start && overlap < 1e-4 &&
                         (friction > 0 || std::abs(start - last - lost) < 1e-4 * start),
                     qPrintable(report));
        }
    }

    void realtimeStacksStand()
    {
        for (const auto& [scene, sinking] : {std::pair{sandbox::pyramid(20), 0.029},
                                             {sandbox::pyramid(13), 0.02},
                                             {sandbox::column(12), 0.06}}) {
            Trial trial(scene, 9.81, Solver::Realtime);
            trial.run(10);
            const Motion& top = trial[trial.world.bodyCount() - 1];
            COMPARE_NEAR(top.x.x, 0, 0.01);
            COMPARE_NEAR(top.x.y, scene.bodies.back()->position.y, sinking);
        }
    }

    void realtimeCarriesMoreContactsThanItHasColours()
    {
        Scene scene{
            .bodies = {BodySpec{.shapes = boxShape(60, 0.5), .position = {0, 1.25}, .mass = 20}, floor()}};
        for (int i = 0; i < 50; ++i) {
            scene.add(ball({1.2 * (i - 24.5), 0.5}));
        }
        Trial trial(scene, 9.81, Solver::Realtime);
        trial.run(2);
        COMPARE_NEAR(trial[0].x.y, 1.25, 0.002);
    }

    void realtimeGivesTheSameBitsAtEveryVectorWidth()
    {
        const auto ending = [](int bits) {
            const QScopedValueRollback narrow(widestVectorBits, bits);
            Trial trial(sandbox::drum(90), 9.81, Solver::Realtime);
            trial.run(3);
            return trial.world.totals().angularMomentum;
        };
        QVERIFY(ending(512) == ending(256) && ending(512) == ending(128));
    }
};

TIMESTEP_SUITE(RigidTest)

} // namespace timestep

#include "rigid_test.moc"
