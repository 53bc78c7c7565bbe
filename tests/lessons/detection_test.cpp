#include "tests/support/suite.h"

#include "tests/support/guides.h"

namespace timestep {

class DetectionTest : public QObject {
    Q_OBJECT

private slots:
    void theGuideIsRight()
    {
        const auto run = [](std::size_t prompt, std::size_t lane) {
            return Run(tried("detection", prompt), 16, lane);
        };
        COMPARE_NEAR(run(0, 0).last("waste"), 100 * (1 - 0.9 / (3.3 * 3.3 / 2)), 1e-9);
        QCOMPARE(answerFaults("detection", 0, {run(0, 0).last("waste"), run(0, 1).last("waste")}), "");
        QVERIFY(run(0, 0).last("hit") == 1 && run(0, 1).last("hit") == 1 && run(0, 2).last("hit") == 0);

        const std::vector<double> truth = run(1, 2).all("hit");
        QVERIFY(run(1, 2).extent("hit") == (Interval{0, 1}));
        for (const std::size_t lane : {0, 1}) {
            const std::vector<double> bounded = run(1, lane).all("hit");
            QVERIFY(bounded != truth && std::ranges::equal(bounded, truth, std::greater_equal()));
        }

        QVERIFY(run(3, 0).extent("hit").high == 0 && run(3, 1).last("hit") == 1);
        COMPARE_NEAR(run(3, 1).lane().time(), (3.2 + 0.3 - 0.15 - 0.08) / 60, 1e-12);
        QCOMPARE(answerFaults("detection", 3, {run(3, 1).lane().time()}), "");
    }
};

TIMESTEP_SUITE(DetectionTest)

} // namespace timestep

#include "detection_test.moc"
