#include "tests/support/suite.h"

#include "tests/support/guides.h"

namespace timestep {

class MotionTest : public QObject {
    Q_OBJECT

private slots:
    void followsTheClosedForm()
    {
        Dice dice(1);
        for (int i = 0; i < 30; ++i) {
            const double speed = dice.between(0, 50);
            const double angle = dice.between(-180, 180);
            const double a = dice.between(-9, 9);
            const double g = dice.between(0, 20);
            const Run run(
                oneLane("motion", {{"speed", speed}, {"angle", angle}, {"acceleration", a}, {"gravity", g}}),
                2);
            COMPARE_NEAR(run.last("x"), (2 * speed + 2 * a) * std::cos(angle * degree), 1e-10);
            COMPARE_NEAR(run.last("y"), (2 * speed + 2 * a) * std::sin(angle * degree) - 2 * g, 1e-10);
            COMPARE_NEAR(run.last("vy"), (speed + 2 * a) * std::sin(angle * degree) - 2 * g, 1e-10);
            COMPARE_NEAR(run.last("y_exact"), run.last("y"), 1e-10);
        }
    }

    void straightUpDoesNotDrift()
    {
        QVERIFY(Run(oneLane("motion", {{"angle", 90.0}}), 3).extent("x").magnitude() == 0);
    }

    void theGuideIsRight()
    {
        const Run split(tried("motion", 0), 1);
        QCOMPARE(answerFaults("motion", 0, {split.last("vy"), split.last("vx")}), "");
        const Run falling(tried("motion", 1), 2, 0);
        const Run floating(tried("motion", 1), 2, 1);
        QCOMPARE(falling.last("x"), floating.last("x"));
        QCOMPARE(answerFaults("motion", 1, {2, falling.last("x"), floating.last("y") - falling.last("y")}),
                 "");
        for (const std::size_t lane : {0, 1}) {
            QCOMPARE(answerFaults("motion", 2, {1, -Run(tried("motion", 2), 1, lane).last("y")}), "");
        }
    }
};

TIMESTEP_SUITE(MotionTest)

} // namespace timestep

#include "motion_test.moc"
