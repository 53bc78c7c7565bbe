#include "tests/support/suite.h"

#include "tests/support/guides.h"

namespace timestep {

class FixedStepTest : public QObject {
    Q_OBJECT

    static Run jump(const Parameters& changes, double seconds = 1)
    {
        return {
            oneLane("fixed-step", Parameters{{"speed", 5.0}, {"gravity", 10.0}, {"dt", 0.01}}.with(changes)),
            seconds};
    }

    /// Semi-implicit Euler's height after n steps of h.
    static double heightAfter(double n, double h) { return 5 * n * h - 10 * h * h * n * (n + 1) / 2; }

private slots:
    void aFixedStepIgnoresTheMonitor()
    {
        const double apex = jump({{"loop", "fixed"}}).result("apex");
        COMPARE_NEAR(apex, heightAfter(50, 0.01), 1e-12);
        for (const Parameters& monitor : std::vector<Parameters>{{{"frame_rate", 30.0}},
                                                                 {{"frame_rate", 144.0}},
                                                                 {{"jitter", 90.0}},
                                                                 {{"stall", 0.3}},
                                                                 {{"vsync", true}, {"frame_rate", 55.0}}}) {
            COMPARE_NEAR(jump(monitor.with({{"loop", "fixed"}})).result("apex"), apex, 0);
        }
    }

    void eachLoopTakesTheStepsThatItSays()
    {
        for (const double rate : {30, 60, 144}) {
            COMPARE_NEAR(jump({{"loop", "per-frame"}, {"frame_rate", rate}}, 0.5).last("y"),
                         heightAfter(rate / 2, 0.01), 1e-12);
            COMPARE_NEAR(jump({{"loop", "variable"}, {"frame_rate", rate}}, 0.5).last("y"),
                         heightAfter(rate / 2, 1 / rate), 1e-12);
            COMPARE_NEAR(jump({{"loop", "fixed"}, {"frame_rate", rate}}, 0.5).last("vy"), 0, 1e-12);
        }
    }

    void missingVsyncHalvesTheFrameRate()
    {
        COMPARE_NEAR(jump({{"vsync", true}, {"frame_rate", 59.0}}).last("frame_time"), 1.0 / 30, 1e-12);
        COMPARE_NEAR(jump({{"vsync", true}, {"frame_rate", 144.0}}).last("frame_time"), 1.0 / 60, 1e-12);
    }

    void theGuideIsRight()
    {
        const auto run = [](std::size_t prompt, std::size_t lane) {
            return Run(tried("fixed-step", prompt), 5, lane);
        };
        const auto airtime = [&](std::size_t lane) {
            return run(0, lane).lastTime("y", [](double y) { return y > 0; });
        };
        QCOMPARE(run(0, 2).result("apex"), run(0, 1).result("apex"));
        QCOMPARE(answerFaults("fixed-step", 0, {airtime(1) / airtime(2), airtime(2), airtime(1)}), "");
        QCOMPARE(answerFaults("fixed-step", 1,
                              {run(1, 0).result("apex"), 1 / run(1, 0).last("frame_time"),
                               run(1, 2).result("apex"), 1 / run(1, 2).last("frame_time")}),
                 "");
        QCOMPARE(answerFaults("fixed-step", 2, {run(2, 2).result("apex"), run(2, 1).result("apex")}), "");
        const auto passes = [&](std::size_t lane) {
            return run(3, lane).firstTime("y_shown", [](double y) { return y > 1.3; });
        };
        QCOMPARE(answerFaults("fixed-step", 3, {passes(1) - passes(0)}), "");
        QVERIFY(run(4, 0).last("steps") > 40);
        QCOMPARE(answerFaults("fixed-step", 4, {run(4, 1).extent("steps").high}), "");
    }
};

TIMESTEP_SUITE(FixedStepTest)

} // namespace timestep

#include "fixed_step_test.moc"
