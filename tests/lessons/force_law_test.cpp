#include "tests/support/guides.h"
#include "tests/support/suite.h"

namespace timestep {

class ForceLawTest : public QObject {
    Q_OBJECT

private slots:
    void theGuideIsRight()
    {
        const Run cubic(tried("force-law", 0), 10);
        COMPARE_NEAR(cubic.extent("energy").size(), 0, 1e-8);
        QCOMPARE(answerFaults("force-law", 0, {cubic.last("energy")}), "");
        for (const std::size_t lane : {0, 1}) {
            const std::vector<double> x = Run(tried("force-law", 1), 40, lane).all("x");
            QCOMPARE(answerFaults("force-law", 1, {*std::max_element(x.end() - 600, x.end())}), "");
        }
        QCOMPARE(answerFaults("force-law", 2, {-Run(tried("force-law", 2), 10).last("v")}), "");
        QVERIFY(Run(tried("force-law", 3), 3, 0).lane().status() == Status::Diverged &&
                Run(tried("force-law", 3), 3, 1).lane().running());
        QCOMPARE(answerFaults("force-law", 3,
                              {(101 + std::sqrt(101.0 * 101 - 400)) / (101 - std::sqrt(101.0 * 101 - 400))}),
                 "");
    }
};

TIMESTEP_SUITE(ForceLawTest)

} // namespace timestep

#include "force_law_test.moc"
