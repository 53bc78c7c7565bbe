#include "tests/support/suite.h"

#include "lessons/lander/craft.h"
#include "tests/support/guides.h"
#include "workbench/document/edits.h"

namespace timestep {

class LanderTest : public QObject {
    Q_OBJECT

    /// Flies by the keys alone, pushing toward the steady change of acceleration that would stop it on the
    /// pad at time `arrival`, and coasting while that needs less than `leastThrottle`. The fuel used, if it
    /// lands softly.
    static std::optional<double> fuelToLandAt(Experiment experiment, double arrival, double leastThrottle)
    {
        const lander::Rocket rocket(experiment.parameters);
        Lane lane(experiment, 0);
        const auto now = [&](const char* signal) { return lane.row()[experiment.signalIndex(signal)]; };
        std::map<std::string, bool> held;
        for (double owed = 0; lane.running() && lane.time() < arrival + 5; lane.advance(experiment.inputs)) {
            const double left = std::max(0.7, arrival - lane.time());
            const Vec2 wanted = Vec2{now("x"), now("y")} * (-6 / (left * left)) -
                                (Vec2{now("vx"), now("vy")} * 4 - Vec2{0, 2.4}) / left +
                                Vec2{0, rocket.gravity};
            const double steepest = std::clamp(3 * now("y"), 2.0, 80.0);
            const double turn =
                std::clamp(std::atan2(-wanted.x, wanted.y) / degree, -steepest, steepest) - now("tilt");
            const double throttle = std::min(1.0, dot(wanted, headingInDegrees(90 + now("tilt"))) *
                                                      now("mass") / rocket.maxThrust);
            owed += throttle > leastThrottle || left < 4 ? std::max(0.0, throttle) : 0;
            const bool burns = owed >= 1;
            owed -= burns ? 1 : 0;
            for (const auto& [key, down] :
                 {std::pair{"up", burns}, {"left", turn > 1}, {"right", turn < -1}}) {
                if (std::exchange(held[key], down) != down) {
                    experiment.inputs.append({lane.time(), KeyChange{key, down}});
                }
            }
        }
        const Results results = lane.simulation()->results();
        return !results.empty() && results.at("outcome") == 0 ? std::optional(results.at("fuel_used"))
                                                              : std::nullopt;
    }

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

    void theAutopilotCanBeBeatenWithTheKeys()
    {
        Document document = tried("lander", 3);
        double least = std::numeric_limits<double>::infinity();
        for (int arrival = 28; arrival < 48; ++arrival) {
            for (const double throttle : {0.5, 0.7, 0.85, 0.95}) {
                least = std::min(least,
                                 fuelToLandAt(document.experiment, arrival / 2.0, throttle).value_or(least));
            }
        }
        document.experiment.parameters["pilot"] = "autopilot";
        QVERIFY2(least < Run(document, 200).result("fuel_used"), qPrintable(QString::number(least)));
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
