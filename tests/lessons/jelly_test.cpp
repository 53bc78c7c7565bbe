#include "tests/support/guides.h"
#include "tests/support/suite.h"
#include "workbench/document/edits.h"

namespace timestep {

class JellyTest : public QObject {
    Q_OBJECT

private slots:
    void inTheAirItsCentreIsAPoint()
    {
        for (const char* shape : {"block", "wheel", "ball"}) {
            const Run run(
                oneLane("jelly", {{"shape", shape}, {"speed", 1.5}, {"spin", 3.0}, {"damping", 0.0}}), 0.3);
            COMPARE_NEAR(run.last("x"), 1.5 * 0.3, 1e-12);
            COMPARE_NEAR(run.last("y") - run.first("y"), -9.81 * 0.3 * 0.3 / 2, 1e-12);
            COMPARE_NEAR(run.ratio("energy"), 1, 1e-4);
        }
    }

    /// Each of the 20 sides has tension P·r, where r is its distance from the centre, and P·A is constant.
    void aBallSwellsUntilItsSkinHoldsTheGas()
    {
        const double side = std::sin(pi / 20);
        const double load = 60 * 0.5 * std::cos(pi / 20) / (300 * side); // swell·(swell − 1)
        const double swell = (1 + std::sqrt(1 + 4 * load)) / 2;
        COMPARE_NEAR(
            Run(oneLane("jelly", {{"shape", "ball"}, {"gravity", 0.0}, {"height", 0.5}, {"damping", 2.0}}), 8)
                .ratio("area"),
            swell * swell, 1e-6);
    }

    void onlyBracingOrPressureKeepsTheShape()
    {
        for (const char* preset : {"block", "wheel", "ball"}) {
            const Document document = withSetup(openLesson(lessonNamed("jelly")), {.preset = preset});
            QVERIFY2(Run(document, 3, 0).ratio("area") > 0.9 && Run(document, 3, 1).ratio("area") < 0.3,
                     preset);
        }
    }

    void itCanBeThrown()
    {
        Document document = oneLane("jelly", {{"gravity", 0.0}});
        for (int i = 0; i < 30; ++i, document.time += 0.01) {
            recordDrag(document, {"grab", Vec2{0.02 * i, 1.6}});
        }
        recordDrag(document, {"grab"});
        QVERIFY(Run(document, 0.5).last("vx") > 1);
    }

    void theGuideIsRight()
    {
        QCOMPARE(answerFaults("jelly", 0, {100 * Run(tried("jelly", 0), 8).ratio("area")}), "");
        QCOMPARE(answerFaults("jelly", 1, {0.3, -Run(tried("jelly", 1), 0.3).last("vy")}), "");
        QCOMPARE(answerFaults("jelly", 2, {100 * Run(tried("jelly", 2), 5).ratio("area")}), "");
    }

    void frictionDoesNotWindUpAStiffBody()
    {
        const Run run(oneLane("jelly", {{"stiffness", 3000.0}}), 3);
        QVERIFY(run.extent("energy").high <= run.first("energy") * (1 + 1e-9));
    }
};

TIMESTEP_SUITE(JellyTest)

} // namespace timestep

#include "jelly_test.moc"
