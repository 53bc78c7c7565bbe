#include "tests/support/suite.h"

#include "tests/support/guides.h"

namespace timestep {

class NewtonTest : public QObject {
    Q_OBJECT

private slots:
    void staticFrictionHoldsUpToItsLimit()
    {
        QVERIFY(Run(oneLane("newton", {{"force", 49.05}}), 3).extent("x").magnitude() == 0);
        const Run sliding(oneLane("newton", {{"force", 50.0}}), 3);
        COMPARE_NEAR(sliding.last("a"), 2.057, 1e-12);
        COMPARE_NEAR(sliding.last("x"), 9.2565, 1e-10);
    }

    void stopsInsideAStepAndThenStaysOrSlidesBack()
    {
        Dice dice(2);
        for (int i = 0; i < 60; ++i) {
            const double incline = dice.between(0, 50);
            const double u = dice.between(1, 5);
            const double dt = 6 / std::round(dice.between(3, 300));
            const Run run(oneLane("newton", {{"force", 0.0}, {"incline", incline}, {"v0", -u}, {"dt", dt}}),
                          6);
            const double down = 9.81 * std::sin(incline * degree);
            const double grip = 9.81 * std::cos(incline * degree);
            const double stop = u / (down + 0.3 * grip);
            const double back = down > 0.5 * grip ? down - 0.3 * grip : 0;
            COMPARE_NEAR(run.last("x"), -u * stop / 2 + back * (6 - stop) * (6 - stop) / 2, 1e-9);
            COMPARE_NEAR(run.last("v"), back * (6 - stop), back > 0 ? 1e-10 : 0);
            COMPARE_NEAR(run.last("energy") + run.last("heat"), run.first("energy"), 1e-7);
        }
    }

    void theAccountBalancesThroughSlidersAndDrags()
    {
        Document document = oneLane("newton");
        document.experiment.inputs = sortedLog({{1, Parameters{{"incline", -20.0}}},
                                                {2, Drag{"crate", Vec2{3, 1}}},
                                                {2.5, Drag{"crate"}},
                                                {3, Parameters{{"force", -80.0}}}});
        const Run run(document, 5);
        QVERIFY(run.last("heat") > 100);
        COMPARE_NEAR(run.last("energy") + run.last("heat"), run.last("work"), 1e-8);
    }

    void skatersKeepZeroMomentum()
    {
        const Run run(
            oneLane(
                "newton",
                {{"scene", "skaters"}, {"mass", 37.0}, {"other_mass", 91.0}, {"force", 120.0}, {"dt", 0.1}}),
            3);
        QVERIFY(run.extent("total_momentum").magnitude() < 1e-11);
        // The push's work, F × 0.8 m, becomes p²/2m of each.
        COMPARE_NEAR(run.last("momentum"), std::sqrt(2 * 120 * 0.8 / (1.0 / 37 + 1.0 / 91)), 1e-10);
    }

    void theGuideIsRight()
    {
        const auto run = [](std::size_t prompt, double seconds, std::size_t lane) {
            return Run(tried("newton", prompt), seconds, lane);
        };
        QCOMPARE(answerFaults("newton", 0, {run(0, 9, 0).last("v"), run(0, 9, 1).last("x")}), "");
        QCOMPARE(answerFaults("newton", 1,
                              {run(1, 3, 0).last("x"), run(1, 3, 1).last("x"), run(1, 3, 2).last("x"), 3}),
                 "");
        QCOMPARE(answerFaults("newton", 2,
                              {-run(2, 1, 0).last("friction"), -run(2, 1, 1).last("friction"),
                               run(2, 1, 1).last("a")}),
                 "");
        const Run skaters = run(3, 3, 0);
        QCOMPARE(answerFaults("newton", 3,
                              {skaters.last("v"), -skaters.last("other_momentum") / 80,
                               skaters.last("total_momentum")}),
                 "");
    }

    void staticFrictionIsTheMostThatHolds()
    {
        const auto pushed = [](double force) {
            return Run(oneLane("newton",
                               {{"static_friction", 0.2}, {"kinetic_friction", 0.6}, {"force", force}}),
                       1)
                .last("v");
        };
        QCOMPARE(pushed(19), 0);
        COMPARE_NEAR(pushed(40), 4 - 0.2 * 9.81, 1e-12);
        COMPARE_NEAR(pushed(80), 8 - 0.6 * 9.81, 1e-12);
    }
};

TIMESTEP_SUITE(NewtonTest)

} // namespace timestep

#include "newton_test.moc"
