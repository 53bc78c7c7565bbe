#include "tests/support/suite.h"

#include "tests/support/runs.h"
#include "workbench/document/edits.h"
#include "workbench/run/snapshot.h"

#include <random>

namespace timestep {

class TimelineTest : public QObject {
    Q_OBJECT

    static Document mixedLanes()
    {
        return withSetup(
            openLesson(lessonNamed("euler")),
            {.compares = {"integrator=verlet,implicit-midpoint,explicit-euler", "dt=0.01,1/60,0.3"}});
    }

    static void show(Timeline& timeline, const Document& document)
    {
        timeline.setExperiment(std::make_shared<const Experiment>(document.experiment));
    }

    static void editAtRandom(Document& document, std::mt19937& random)
    {
        const double amount = 1 + static_cast<double>(random() % 100) / 20;
        switch (random() % 3) {
        case 0:
            return setShared(document, {{"stiffness", amount}});
        case 1:
            return recordDrag(document, {"mass", Vec2{amount, 0}});
        default:
            return recordDrag(document, {"mass", std::nullopt});
        }
    }

private slots:
    void anyWayToATimeGivesTheSameBits_data()
    {
        QTest::addColumn<int>("budget");
        QTest::newRow("roomy") << 100'000'000;
        QTest::newRow("thinned") << 400'000;
    }

    void anyWayToATimeGivesTheSameBits()
    {
        QFETCH(int, budget);
        std::mt19937 random(3);
        Document document = mixedLanes();
        std::vector<Document> undo{document};
        Timeline timeline(budget);
        for (int round = 0; round < 150; ++round) {
            if (round % 3 == 1) {
                undo.push_back(document);
                editAtRandom(document, random);
            } else if (round % 10 == 0) {
                document = undo[random() % undo.size()];
            }
            document.time = static_cast<double>(random() % 90'000) / 1000;
            show(timeline, document);
            COMPARE_NEAR(timeline.seek(document.time), document.time, 0);
            for (std::size_t lane = 0; lane < 3; ++lane) {
                const Track& track = timeline.tracks()[lane];
                const Run straight(document, timeOf(stepAtOrBefore(document.time, track.dt()), track.dt()),
                                   lane);
                QCOMPARE(track.cursor().status(), straight.lane().status());
                QVERIFY(track.cursor().row() == straight.lane().row());
                const auto step = static_cast<Step>(random() % straight.rows().size());
                COMPARE_NEAR(track.history().value(0, step),
                             straight.rows()[step - step % track.history().resolution(step)][0], 0);
            }
        }
    }

    void staysWithinItsBudget()
    {
        constexpr std::size_t budget = 3'000'000;
        const Document document =
            withSetup(openLesson(lessonNamed("euler")), {.compares = {"mass=1,2,3,4,5,6"}});
        Timeline timeline(budget);
        show(timeline, document);
        timeline.seek(3600);
        QVERIFY(timeline.bytes() <= budget);
        QVERIFY(timeline.tracks()[0].history().resolution(0) > 1);

        // Thinned, it still has the peaks, and can still be scrubbed exactly.
        const Run straight(document, 3600);
        QVERIFY(timeline.tracks()[0].history().extent(0, 0, 144'001) == straight.extent("x"));
        timeline.seek(100);
        QVERIFY(timeline.tracks()[0].cursor().row() == straight.rows()[4000]);
    }

    void aDeadlineCutsASeekShort()
    {
        Timeline timeline;
        show(timeline, mixedLanes());
        const double reached = timeline.seek(50, std::chrono::steady_clock::now());
        QVERIFY(reached > 0 && reached < 50);
    }

    void aLaneThatBlowsUpLeavesTheOthersRunning()
    {
        Timeline timeline;
        show(timeline, mixedLanes());
        QCOMPARE(timeline.seek(500), 500.0);
        QCOMPARE(timeline.tracks()[0].cursor().step(), 50'000);
        // Explicit Euler's swing in velocity, 2 m/s at first, grows by √(1 + ω²h²) a step.
        COMPARE_NEAR(*timeline.tracks()[2].endTime(), 0.3 * std::log(1e12 / 2) / std::log(std::sqrt(1.36)),
                     1.5);
    }

    void anInputWaitsForTheNextStep()
    {
        for (const auto& [t, firstChanged] : {std::pair{0.3, 4}, {0.1 + 0.2, 4}, {0.31, 5}, {0.0, 1}}) {
            Document document = oneLane("euler", {{"dt", 0.1}});
            const Run untouched(document, 1);
            document.experiment.inputs.append({t, Parameters{{"stiffness", 9.0}}});
            const Run touched(document, 1);
            QCOMPARE(std::ranges::mismatch(touched.rows(), untouched.rows()).in1 - touched.rows().begin(),
                     firstChanged);
        }
    }

    void aLanesOverrideBeatsASharedInput()
    {
        Document document = oneLane("euler");
        document.experiment.lanes[0].overrides = {{"mass", 3.0}};
        const Run untouched(document, 2);
        document.experiment.inputs.append({1, Parameters{{"mass", 9.0}}});
        QVERIFY(Run(document, 2).rows() == untouched.rows());
    }

    void theExactCurveIsSmoothBetweenCoarseSteps()
    {
        const Document document = oneLane("euler", {{"dt", 0.9}});
        Timeline timeline;
        const Snapshot snapshot = takeSnapshot(
            timeline, {std::make_shared<const Experiment>(document.experiment), document.view, 9, {0, 10}});
        const Curve& exact = *std::ranges::find_if(snapshot.graphs[0], &Curve::exact);
        QVERIFY(exact.points.size() > 300);
        for (const Vec2 point : exact.points) {
            COMPARE_NEAR(point.y, std::cos(2 * point.x), 1e-12);
        }
    }
};

TIMESTEP_SUITE(TimelineTest)

} // namespace timestep

#include "timeline_test.moc"
