#include "tests/support/suite.h"

#include "engine/sim/edits.h"
#include "lessons/lander/craft.h"
#include "tests/support/runs.h"

namespace timestep {

class LanderTest : public QObject {
    Q_OBJECT

private slots:
    void followsTheRocketEquationUntilTheTankIsDry()
    {
        Dice dice(1);
        for (int i = 0; i < 20; ++i) {
            const double fuel = dice.between(0, 15);
            const Run run(oneLane("lander", {{"fuel", fuel},
                                             {"throttle", 1.0},
                                             {"height", 500.0},
                                             {"dt", i % 2 == 0 ? 1.0 / 60 : 2.5}}),
                          10);
            QCOMPARE(run.last("fuel"), 0.0);
            COMPARE_NEAR(run.last("vy"), 3000 * std::log1p(fuel / 1000) - 16.2, 1e-8);
        }
    }

    void touchdownIsJudgedByTheStatedLimits()
    {
        for (const auto& [speed, outcome] : {std::pair{1.99, 0}, {2.01, 1}, {4.99, 1}, {5.01, 2}}) {
            const Run run(oneLane("lander", {{"height", speed * speed / (2 * 1.62)}, {"dt", 0.7}}), 10);
            COMPARE_NEAR(run.result("touchdown_speed"), speed, 1e-9);
            QCOMPARE(run.result("outcome"), outcome);
        }
    }

    void noFuelAndNoGravityAreCalm()
    {
        COMPARE_NEAR(Run(oneLane("lander", {{"fuel", 0.0}, {"throttle", 1.0}}), 20).result("touchdown_speed"),
                     18, 1e-9);
        QCOMPARE(Run(oneLane("lander", {{"gravity", 0.0}}), 20).last("y"), 100.0);
    }

    void theAutopilotLandsOnEverySeed_data()
    {
        QTest::addColumn<bool>("unused");
        for (const char* world : {"moon", "mars", "earth"}) {
            QTest::newRow(world) << true;
        }
    }
    void theAutopilotLandsOnEverySeed()
    {
        for (int seed = 1; seed <= 100; ++seed) {
            const Run run(withSetup(oneLane("lander"), {QTest::currentDataTag(),
                                                        {"pilot=autopilot", "seed=" + std::to_string(seed)}}),
                          120);
            QVERIFY(std::abs(run.first("x")) > 30 && run.first("vx") != 0 && run.first("tilt") != 0);
            QVERIFY2(!run.lane().running() && run.result("outcome") == 0,
                     qPrintable(QString::asprintf("seed %d: x %g, vx %g, vy %g, tilt %g, fuel %g", seed,
                                                  run.last("x"), run.last("vx"), run.last("vy"),
                                                  run.last("tilt"), run.last("fuel"))));
        }
    }

    void theGuideIsRight()
    {
        Document fall = tried("lander", 0);
        const double braking = *lander::Rocket(fall.experiment.parameters).brakingHeight(100, 0, 500);
        QCOMPARE(answerFaults("lander", 0, {Run(fall, 20).result("touchdown_speed"), braking}), "");
        // A burn from that height just stops it at the pad.
        fall.experiment.parameters["dt"] = (fall.time = std::sqrt(2 * (100 - braking - 1e-3) / 1.62)) / 2000;
        setShared(fall, {{"throttle", 1.0}});
        COMPARE_NEAR(Run(fall, 30).extent("y").low, 0, 0.005);

        const auto run = [](std::size_t prompt, std::size_t lane) {
            return Run(tried("lander", prompt), 100, lane);
        };
        QVERIFY(run(1, 0).result("outcome") == 0 && run(1, 1).result("outcome") == 0);
        QCOMPARE(answerFaults("lander", 1, {run(1, 0).result("fuel_used"), run(1, 1).result("fuel_used")}),
                 "");
        QCOMPARE(answerFaults("lander", 2, {run(2, 1).last("vy"), run(2, 0).last("vy")}), "");
    }
};

TIMESTEP_SUITE(LanderTest)

} // namespace timestep

#include "lander_test.moc"
