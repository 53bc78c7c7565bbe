#include "tests/support/suite.h"

#include "tests/support/guides.h"

namespace timestep {

class PendulumTest : public QObject {
    Q_OBJECT

private slots:
    void measuresTheEllipticIntegralsPeriod()
    {
        for (const double angle : {1.0, 60.0, -90.0, 150.0, 179.0}) {
            for (const double length : {0.1, 1.0, 4.0}) {
                const double period =
                    4 * std::sqrt(length / 9.81) * std::comp_ellint_1(std::sin(angle * degree / 2));
                const Run run(oneLane("pendulum", {{"angle", angle}, {"length", length}}), 2 * period);
                COMPARE_NEAR(run.result("period"), period, 1e-5);
                COMPARE_NEAR(run.ratio("energy_exact"), 1, 1e-11);
                COMPARE_NEAR(run.last("angle_small"),
                             angle * std::cos(std::sqrt(9.81 / length) * run.lane().time()), 1e-9);
            }
        }
    }

    void hasNoPeriodUntilItHasSwung()
    {
        QVERIFY(Run(oneLane("pendulum"), 1).lane().simulation()->results().empty());
        QVERIFY(Run(oneLane("pendulum", {{"angle", 0.0}}), 9).lane().simulation()->results().empty());
    }

    void isLetGoWhereItIsDragged()
    {
        Document document = oneLane("pendulum");
        document.experiment.inputs = sortedLog({{1, Drag{"bob", Vec2{-5, -5}}}, {2, Drag{"bob"}}});
        COMPARE_NEAR(Run(document, 2).last("angle"), -45, 1e-12);
        COMPARE_NEAR(Run(document, 3).last("angle_exact"),
                     Run(oneLane("pendulum", {{"angle", -45.0}}), 1).last("angle"), 1e-7);
    }

    void theGuideIsRight()
    {
        const auto period = [](std::size_t prompt, std::size_t lane) {
            return Run(tried("pendulum", prompt), 20, lane).result("period");
        };
        const double formula = 2 * pi / std::sqrt(9.81);
        QCOMPARE(answerFaults("pendulum", 0,
                              {formula, period(0, 0), period(0, 1), 100 * (period(0, 1) / formula - 1)}),
                 "");
        QCOMPARE(answerFaults("pendulum", 1, {Run(tried("pendulum", 1), 0, 3).first("angle"), period(1, 3)}),
                 "");
        QCOMPARE(answerFaults("pendulum", 2, {period(2, 1), period(2, 0)}), "");
        QCOMPARE(answerFaults("pendulum", 3,
                              {Run(tried("pendulum", 3), 30)
                                   .firstTime("angle", [](double a) { return std::abs(a) > 180; })}),
                 "");
    }

    void aLongStepDoesNotHideASwing()
    {
        const double period = 4 * std::sqrt(1 / 9.81) * std::comp_ellint_1(std::sin(5 * degree));
        for (const double dt : {1.5, 7.5}) {
            COMPARE_NEAR(Run(oneLane("pendulum", {{"angle", 10.0}, {"dt", dt}}), 15).result("period"), period,
                         1e-8);
        }
    }
};

TIMESTEP_SUITE(PendulumTest)

} // namespace timestep

#include "pendulum_test.moc"
