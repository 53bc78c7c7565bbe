#include "tests/support/suite.h"

#include "tests/support/runs.h"
#include "workbench/document/edits.h"

namespace timestep {

class EditsTest : public QObject {
    Q_OBJECT

    static Document at(double t)
    {
        Document document = openLesson(lessonNamed("euler"));
        document.time = t;
        return document;
    }

private slots:
    void aStartingConditionRestartsWithThePresentValues()
    {
        Document document = at(2);
        setShared(document, {{"mass", 5.0}});
        QCOMPARE(document.time, 2.0);
        QCOMPARE(document.experiment.parameters.number("mass"), 1.0);
        setShared(document, {{"x0", 0.5}});
        QCOMPARE(document.time, 0.0);
        QVERIFY(document.experiment.inputs.empty());
        QCOMPARE(document.experiment.parameters.number("mass"), 5.0);
    }

    void aNewInputStartsANewFuture()
    {
        Document document = at(1);
        recordDrag(document, {"mass", Vec2{2, 0}});
        document.time = 3;
        recordDrag(document, {"mass", std::nullopt});
        setShared(document, {{"stiffness", 50.0}});
        document.time = 2; // while the mass is held
        setShared(document, {{"mass", 4.0}});
        QCOMPARE(document.experiment.parametersAt(10).number("stiffness"), 4.0);
        COMPARE_NEAR(Run(document, 5).last("x_exact"), 2 * std::cos(3), 1e-12); // it was let go at t = 2
    }

    void aSliderMovedWhilePausedIsOneInput()
    {
        Document document = at(1);
        for (int mass = 2; mass < 600; ++mass) {
            setShared(document, {{"mass", static_cast<double>(mass)}});
        }
        QCOMPARE(document.experiment.inputs.size(), 1U);
    }

    void copiesOfALogStayApart()
    {
        InputLog log;
        for (int i = 0; i < 1000; ++i) {
            log.append({static_cast<double>(i), Drag{"mass"}});
        }
        InputLog copy = log;
        copy.truncate(700);
        copy.append({1e4, Drag{"other"}});
        QCOMPARE(log.commonPrefix(copy), 700U);
        QCOMPARE(log[700].t, 700.0);
        QCOMPARE(copy.countUpTo(5000), 700U);
    }

    void newLanesDifferAndKeepTheirColours()
    {
        for (const ParameterSpec& spec : lessonNamed("euler").parameters) {
            Document document = at(0);
            compareBy(document, spec.key, false);
            removeLane(document, 0);
            for (int i = 0; i < 9; ++i) {
                addLane(document);
            }
            std::set<Value> values;
            std::vector<std::size_t> colours;
            for (const LaneSetup& lane : document.experiment.lanes) {
                values.insert(spec.accept(lane.overrides.at(spec.key)));
                colours.push_back(lane.colour);
            }
            QCOMPARE(values.size(), spec.isText() ? spec.examples.size() : mostLanes);
            QCOMPARE(colours, (std::vector<std::size_t>{1, 2, 0, 3, 4, 5}));
        }
    }

    void stepGoesToTheNextStepOfAnyLane()
    {
        const Experiment experiment = withSetup(at(0), {.compares = {"dt=0.2,0.3"}}).experiment;
        double t = 0;
        for (const double next : {0.2, 0.3, 0.4, 0.6, 0.8, 0.9}) {
            QCOMPARE(experiment.stepTimeAfter(t), next);
            COMPARE_NEAR(experiment.stepTimeBefore(experiment.stepTimeAfter(t)), t, 1e-12);
            t = experiment.stepTimeAfter(t);
        }
    }
};

TIMESTEP_SUITE(EditsTest)

} // namespace timestep

#include "edits_test.moc"
