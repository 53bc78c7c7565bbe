#include "lessons/catalogue.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/scene/scene_view.h"
#include "workbench/document/experiment_file.h"

#include <QAbstractButton>
#include <QMenu>
#include <QTreeWidget>

namespace timestep {

class SandboxTest : public QObject {
    Q_OBJECT

    struct Desk : WindowDriver {
        Desk(const std::string& lesson, const std::string& preset)
            : WindowDriver(withSetup(openLesson(lessonNamed(lesson)), {.preset = preset}))
        {
        }

        void click(const QString& button)
        {
            QTest::mouseClick(find<QAbstractButton>(button), Qt::LeftButton);
        }
        void use(const QString& tool, Vec2 from, Vec2 to)
        {
            click("tool=" + tool);
            window.settle();
            dragInScene(from, to);
        }
        void clickAt(Vec2 point, Qt::KeyboardModifiers modifiers = {},
                     Qt::MouseButton button = Qt::LeftButton)
        {
            auto* view = find<SceneView>();
            QTest::mouseClick(view, button, modifiers, view->toPixels(0, point).toPoint());
        }

        void dragRing(const std::string& ring, Vec2 to)
        {
            auto* view = find<SceneView>();
            drag(view, view->handlePosition(ring), view->toPixels(0, to));
        }
        const Scene& scene() { return *session().experiment().scene; }
    };

private slots:
    void aSceneIsBuiltUndoneRedoneAndRun()
    {
        Desk desk("sandbox", "empty");
        desk.use("box", {-1, 0}, {1, 1});
        desk.use("circle", {0, 4}, {0.5, 4});
        desk.type("restitution", "0.5");
        desk.use("circle", {5, 3}, {5.5, 3});
        desk.use("pin", {5, 3}, {3, 5});
        desk.use("box", {-5, 3}, {-4, 4});
        desk.use("spring", {-4.5, 3.5}, {-4.5, 6});
        desk.use("wall", {-7, 2}, {-6, 1});
        desk.use("zone", {6, 0.5}, {7, 1.5});
        const Scene built = desk.scene();
        QVERIFY(built.bodies.size() == 6 && built.joints.size() == 1 && built.springs.size() == 1 &&
                built.zones.size() == 1);
        QVERIFY(built.bodies[1]->shapes == boxShape(2, 1) && built.bodies[2]->shapes == circleShape(0.5));

        QUndoGroup& undo = desk.session().undoGroup();
        while (undo.canUndo()) {
            desk.press(Qt::Key_Z, Qt::ControlModifier);
        }
        QCOMPARE(desk.scene().bodies.size(), 1U);
        while (undo.canRedo()) {
            desk.press(Qt::Key_Y, Qt::ControlModifier);
        }
        QVERIFY(desk.scene() == built);

        desk.seek(4);
        desk.use("select", {0, 1.5}, {0, 1.5});
        COMPARE_NEAR(desk.value("ball 1.y"), 1.5, 1e-6);
        desk.seek(0.5);
        COMPARE_NEAR(desk.value("ball 1.vy"), -9.81 * 0.5, 1e-9);
    }

    void aBodyIsMovedTurnedResizedThrownCopiedAndDeleted()
    {
        Desk desk("sandbox", "empty");
        desk.use("box", {-1, 2}, {1, 3});
        desk.use("select", {0, 2.5}, {2, 3.5});
        desk.dragRing("size", {3.5, 2.5});
        desk.dragRing("velocity", {2, 5.5});
        desk.dragRing("turn", {0, 5.5});
        const BodySpec box = *desk.scene().bodies[1];
        QVERIFY(box.position == (Vec2{2, 3.5}) && box.shapes == boxShape(3, 2));
        QCOMPARE(box.angle, 45.0);
        COMPARE_NEAR(box.velocity.y, 5, 0.11);
        desk.press(Qt::Key_D);
        QCOMPARE(desk.scene().bodies.at(2)->name, "box 2");
        desk.press(Qt::Key_Delete);
        QCOMPARE(desk.scene().bodies.size(), 2U);
        QVERIFY(desk.shown().graphs.size() == 3 && desk.session().view().graphs[2].y[0] == "energy");
    }

    void aConcavePolygonIsDrawnOrClicked()
    {
        Desk desk("sandbox", "empty");
        desk.click("tool=polygon");
        auto* view = desk.find<SceneView>();
        QTest::mousePress(view, Qt::LeftButton, {}, view->toPixels(0, {0, 2}).toPoint());
        for (const Vec2 point : {Vec2{3, 2}, {1, 3}, {0, 5}}) {
            QTest::mouseMove(view, view->toPixels(0, point).toPoint());
        }
        QTest::mouseRelease(view, Qt::LeftButton, {}, view->toPixels(0, {0, 5}).toPoint());
        for (const Vec2 point : {Vec2{-5, 2}, {-2, 2}, {-4, 3}, {-5, 5}, {-5, 2}}) {
            desk.clickAt(point);
        }
        for (const int body : {1, 2}) {
            const std::vector<ShapeSpec>& parts = desk.scene().bodies.at(body)->shapes;
            COMPARE_NEAR(parts.at(0).hull().area() + parts.at(1).hull().area(), 3, 1e-9);
        }
    }

    void anAtwoodMachineIsBuiltWithTheMouse()
    {
        Desk desk("sandbox", "empty");
        desk.use("circle", {-1, 3}, {-0.6, 3});
        desk.type("mass", "3");
        desk.use("circle", {1, 3}, {1.4, 3});
        desk.click("tool=rope");
        for (const Vec2 point : {Vec2{-1, 3}, {-1, 6}, {1, 6}, {1, 3}}) {
            desk.clickAt(point);
        }
        desk.seek(0.5);
        COMPARE_NEAR(desk.value("rope 1.force"), 1.5 * 9.81, 1e-4);
    }

    void aCarIsBuiltCopiedMovedAndDeletedWithItsJoints()
    {
        Desk desk("sandbox", "empty");
        desk.use("box", {-6, 0.4}, {-3, 1});
        for (const double x : {-5.5, -3.5}) {
            desk.use("circle", {x, 0.5}, {x + 0.5, 0.5});
            desk.use("pin", {x, 0.5}, {x, 0.5});
            desk.find<QAbstractButton>({}, desk.find<QWidget>("motor"))->click();
        }
        desk.use("select", {-7, 2}, {-2, -0.2});
        QCOMPARE(desk.session().selection().title, "3 bodies, shown by the first");
        desk.press(Qt::Key_C, Qt::ControlModifier);
        QTest::mouseMove(desk.find<SceneView>(), desk.find<SceneView>()->toPixels(0, {-1.5, 0.5}).toPoint());
        desk.press(Qt::Key_V, Qt::ControlModifier);
        QVERIFY(desk.scene().bodies.size() == 7 && desk.scene().joints.size() == 4);
        desk.dragInScene({-1.5, 0.8}, {-1.5, 3.8});
        QVERIFY(desk.scene().joints[2].points[0] == (Vec2{-2.5, 3.5}));
        desk.clickAt({-4.5, 0.8}, Qt::ShiftModifier);
        QCOMPARE(desk.session().selection().title, "4 bodies, shown by the first");
        desk.clickAt({-4.5, 0.8}, Qt::ShiftModifier);
        desk.clickAt({-1.5, 3.8}, {}, Qt::RightButton);
        desk.find<QMenu>()->actions().last()->trigger();
        desk.find<QMenu>()->close();
        QVERIFY(desk.scene().bodies.size() == 4 && desk.scene().joints.size() == 2);

        desk.clickAt({-4.5, 0.8});
        desk.seek(3);
        COMPARE_NEAR(desk.value("box 1.vx"), 5 * 0.5, 1e-3);
    }

    void aBodyDrawnWhileItPlaysDropsIntoTheRunAndIsSaved()
    {
        Desk desk("sandbox", "empty");
        desk.use("box", {3, 0}, {4, 1});
        desk.seek(1);
        desk.player().setSpeed(0);
        desk.player().play();
        desk.use("circle", {0, 5}, {0.5, 5});
        QVERIFY(desk.player().isPlaying() && desk.scene().bodies.size() == 2);
        const std::string file = writeExperiment({desk.session().document()});
        const Run run(readExperiment(file, catalogue()).opening(), 1.5);
        COMPARE_NEAR(run.last("momentum_y"), -9.81 * 0.5, 1e-6);
        desk.press(Qt::Key_E);
        QCOMPARE(desk.scene().bodies.back()->name, "ball 1");
    }

    void theArrowKeysPushTheSelectedBody()
    {
        Desk desk("sandbox", "empty");
        desk.use("circle", {0, 5}, {0.5, 5});
        desk.player().setSpeed(0);
        QTest::keyPress(desk.window.windowHandle(), Qt::Key_Right);
        desk.seek(0.5);
        COMPARE_NEAR(desk.value("ball 1.vx"), 15 * 0.5, 1e-9);
    }

    void playbackPausesAtTheHitAndStepsThroughIt()
    {
        Desk desk("impulse", "unequal");
        for (int frame = 0; frame < 30 && desk.player().phase() == 0; ++frame) {
            desk.player().advance(0.07);
            desk.window.settle();
        }
        COMPARE_NEAR(desk.player().now(), 1, 1.01 / 60);
        for (int phase = 1; phase < 4; ++phase) {
            desk.press(Qt::Key_Period);
        }
        VERIFY_CONTAINS(textOf(desk.shown().lanes[0].frame.board), "= 3 N·s");
    }

    void aRowOfTheTableMovesTheTimeline()
    {
        Desk desk("bounce", "rubber");
        desk.seek(2);
        auto* table = desk.find<QTreeWidget>();
        QCOMPARE(table->topLevelItemCount(), 4);
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                          table->visualItemRect(table->topLevelItem(0)).center());
        COMPARE_NEAR(desk.player().now(), std::sqrt(4 / 9.81), 1.0 / 120);
        desk.seek(2);
        desk.type("min_event_speed", "6");
        QCOMPARE(table->topLevelItemCount(), 2);
    }

    void thePipelineWalksThroughAStep()
    {
        Desk desk("sandbox", "substeps");
        desk.seek(0.1);
        desk.click("walk");
        desk.click("next phase");
        desk.click("next phase");
        VERIFY_CONTAINS(textOf(desk.shown().lanes[0].frame.board), "3. 24 contacts");
    }

    void aStepPastItsBoundIsOwnedUpToAndRealtimeIsOffered()
    {
        Document document = oneLane("sandbox");
        document.experiment.scene = Scene{.bodies = {BodySpec{.shapes = circleShape(0.5)}},
                                          .springs = {{0, theWorld, {}, {0, 1}, 1, 1e18}}};
        document.view.graphs = {{{"energy"}}};
        WindowDriver bench(document);
        bench.seek(0.1);
        VERIFY_CONTAINS(textOf(bench.shown().lanes[0].frame.notes), "Out of time");
        auto* remedy = bench.find<QAbstractButton>("remedy");
        QVERIFY(remedy != nullptr);
        remedy->click();
        QCOMPARE(bench.session().presentValues().choice("solver"), "realtime");
    }
};

TIMESTEP_SUITE(SandboxTest)

} // namespace timestep

#include "sandbox_test.moc"
