#include "lessons/catalogue.h"
#include "tests/support/guides.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/controls/parameter_control.h"
#include "ui/export/picture.h"
#include "ui/graph/readout.h"
#include "ui/guide/guide_view.h"
#include "ui/scene/stopwatch.h"
#include "workbench/document/experiment_file.h"

namespace timestep {

/// The lessons' handles and the measuring tools, in the real window.
class CourseTest : public QObject {
    Q_OBJECT

    static void dragHandle(WindowDriver& bench, const std::string& key, QPointF by)
    {
        auto* scene = bench.find<SceneView>();
        bench.drag(scene, scene->handlePosition(key), scene->handlePosition(key) + by);
    }

private slots:
    void handlesSetParameters_data()
    {
        QTest::addColumn<QString>("lesson");
        QTest::addColumn<QString>("handle");
        QTest::addColumn<QPointF>("by");
        QTest::addColumn<QString>("raised");
        const auto add = [](const char* lesson, const char* handle, QPointF by, const char* raised) {
            QTest::addRow("%s %s", lesson, raised) << lesson << handle << by << raised;
        };
        add("motion", "velocity", {-30, 0}, "angle");
        add("motion", "velocity", {10, -15}, "speed");
        add("motion", "acceleration", {5, -15}, "acceleration");
        add("newton", "force", {15, 0}, "force");
        add("newton", "incline", {0, 30}, "incline");
        add("suvat", "u", {30, 0}, "u");
        add("orbit", "speed", {0, -15}, "speed");
        add("orbit", "radius", {15, 0}, "radius");
        add("fixed-step", "apex", {0, -25}, "speed");
    }

    void handlesSetParameters()
    {
        QFETCH(QString, lesson);
        QFETCH(QString, handle);
        QFETCH(QPointF, by);
        QFETCH(QString, raised);
        WindowDriver bench(oneLane(lesson.toStdString()));
        const auto value = [&] { return bench.session().presentValues().number(raised.toStdString()); };
        const double before = value();
        dragHandle(bench, handle.toStdString(), by);
        QVERIFY(value() > before * 1.05);
        bench.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(value(), before);
    }

    void aHandleSetsItsOwnLanesValue()
    {
        WindowDriver bench(openPreset(lessonNamed("orbit"), lessonNamed("orbit").preset("escape")));
        dragHandle(bench, "speed", {0, 12});
        QVERIFY(bench.value("speed", 0) < 1);
        QCOMPARE(bench.value("speed", 1), 1.2);
    }

    void theRulerMeasuresTheScene()
    {
        WindowDriver bench(oneLane("pendulum"));
        bench.find<QAbstractButton>("ruler")->click();
        auto* scene = bench.find<SceneView>();
        bench.dragInScene(scene->ruler()->ends[0], {0, 0});
        bench.dragInScene(scene->ruler()->ends[1], {0.6, -0.8});
        COMPARE_NEAR(scene->ruler()->reading(Frame::Space::Plane), 1, 0.02);

        WindowDriver later(
            readExperiment(writeExperiment(bench.session().document()), catalogue()).opening());
        QVERIFY(later.find<SceneView>()->ruler()->ends == scene->ruler()->ends);
        QVERIFY(
            bytesOf({Picture::Of::Scene, later.session().player().snapshot()}, ".svg").contains(" m, −5"));
    }

    void theStopwatchCountsSimulatedTime()
    {
        WindowDriver bench(oneLane("pendulum"));
        bench.find<QAbstractButton>("stopwatch")->click();
        auto* watch = bench.find<Stopwatch>();
        for (const double t : {1.0, 3.5}) {
            bench.seek(t);
            QTest::mouseClick(watch->findChild<QAbstractButton*>(), Qt::LeftButton);
        }
        bench.seek(6);
        QCOMPARE(watch->reading(), 2.5);
    }

    void aDragAcrossAGraphReadsSlopeAndArea()
    {
        WindowDriver bench(oneLane("newton"));
        bench.seek(5);
        GraphView* graph = bench.find<GraphPanel>()->graphs()[1];
        const double y = graph->plot().area.center().y();
        bench.drag(graph, {graph->plot().pixelX(1), y}, {graph->plot().pixelX(3), y});
        QCOMPARE(bench.shown().clock, 5.0);
        const auto columns = graph->heading().readouts();
        QCOMPARE(columns.at(1).name + " " + columns[1].cells[0].text, "slope (m/s²) 2.057");
        QCOMPARE(columns.at(2).name + " " + columns[2].cells[0].text, "area (m) 8.228");
    }

    void theControlsFollowWhatIsGiven()
    {
        WindowDriver bench(oneLane("suvat", {{"given", "sua"}}));
        QVERIFY(bench.find<ParameterControl>("s") != nullptr && bench.find<ParameterControl>("t") == nullptr);
        bench.type("s", "-100");
        VERIFY_CONTAINS(textOf(bench.shown().lanes[0].frame.board), "never");
    }

    void practiceGoesOnToTheNextProblem()
    {
        WindowDriver bench(oneLane("suvat", {{"practice", true}}));
        bench.type("answer", "12345");
        VERIFY_CONTAINS(textOf(bench.shown().lanes[0].frame.board), "not right");
        bench.find<QAbstractButton>("Next problem")->click();
        const QString board = textOf(bench.shown().lanes[0].frame.board);
        QVERIFY(board.contains("Problem 2") && !board.contains("not right"));
    }

    void switchingLessonsLosesNothing()
    {
        WindowDriver bench(oneLane("euler"));
        bench.seek(2);
        bench.type("mass", "3");
        bench.seek(3);
        const double x = bench.value("x");
        bench.goTo("orbit");
        QCOMPARE(bench.shown().lesson().key, "orbit");
        bench.player().pause();
        bench.goTo("euler");
        QVERIFY(bench.value("x") == x);
        bench.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(bench.session().presentValues().number("mass"), 1.0);
    }

    void everyGuideLinkPlays()
    {
        WindowDriver bench(oneLane("euler"));
        bench.press(Qt::Key_F1);
        for (const LessonSpec& lesson : catalogue()) {
            bench.goTo(lesson.key.c_str());
            for (std::size_t prompt = 0; prompt < Guide(lesson).prompts().size(); ++prompt) {
                emit bench.find<GuideView>()->anchorClicked(QUrl(QStringLiteral("try:%1").arg(prompt)));
                QCOMPARE(bench.player().isPlaying(), !lesson.interaction.isGame);
                bench.player().pause();
                bench.seek(1);
                QVERIFY(bench.session().experiment() == tried(lesson.key, prompt).experiment);
            }
        }
    }
};

TIMESTEP_SUITE(CourseTest)

} // namespace timestep

#include "course_test.moc"
