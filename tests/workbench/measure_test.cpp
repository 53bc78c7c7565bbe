#include "tests/support/suite.h"

#include "tests/support/runs.h"
#include "workbench/run/measure.h"
#include "workbench/run/timeline.h"

namespace timestep {

class MeasureTest : public QObject {
    Q_OBJECT

private slots:
    void readsSlopeAndAreaBetweenSteps()
    {
        // v = 3 + 2t, until it finishes inside a step at t = 4.
        Timeline timeline;
        timeline.setExperiment(std::make_shared<Experiment>(oneLane("suvat", {{"dt", 0.3}}).experiment));
        QCOMPARE(timeline.seek(4), 4.0);
        const Track& track = timeline.tracks()[0];
        const auto part = measure(track, std::nullopt, 1, {0.5, 2.05});
        COMPARE_NEAR(*part->slope(), 2, 1e-12);
        COMPARE_NEAR(part->area, 3 * 1.55 + 2.05 * 2.05 - 0.25, 1e-12);
        COMPARE_NEAR(measure(track, std::nullopt, 1, GraphSpec::wholeRun)->area, 28, 1e-12);
        QVERIFY(!measure(track, std::nullopt, 1, {5, 6}));
    }

    void readsTheAreaOfAPhaseLoop()
    {
        Timeline timeline;
        timeline.setExperiment(std::make_shared<Experiment>(
            oneLane("euler", {{"integrator", "rk4"}, {"dt", 0.001}}).experiment));
        timeline.seek(4);
        COMPARE_NEAR(measure(timeline.tracks()[0], 0, 1, {0, pi})->area, pi * 1 * 2, 1e-5); // an ellipse
    }

    void worksOutUnits()
    {
        QCOMPARE(slopeUnit("m/s", "s"), "m/s²");
        QCOMPARE(areaUnit("m/s", "s"), "m");
        QCOMPARE(slopeUnit("m/s", "m"), "1/s");
        QCOMPARE(areaUnit("kg·m²/s", "s"), "kg·m²");
        QCOMPARE(slopeUnit("rad/s", "°"), "rad/(s·°)");
        QCOMPARE(areaUnit("", "s"), "s");
    }
};

TIMESTEP_SUITE(MeasureTest)

} // namespace timestep

#include "measure_test.moc"
