#include "tests/support/runs.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/scene/scene_view.h"

#include <QAbstractButton>

namespace timestep {

class ClothWindowTest : public QObject {
    Q_OBJECT

    struct Curtain : WindowDriver {
        Curtain() : WindowDriver(oneLane("cloth", {{"turn", 0.0}, {"tilt", 0.0}, {"wind", 0.0}})) {}
        void take(const QString& tool)
        {
            QTest::mouseClick(find<QAbstractButton>("tool=" + tool), Qt::LeftButton);
        }
    };

private slots:
    void aStrokeCutsItEvenWhilePaused()
    {
        Curtain curtain;
        curtain.take("cut");
        curtain.dragInScene({-1.2, 1.5}, {1.2, 1.4});
        curtain.seek(1);
        COMPARE_NEAR(curtain.value("vy"), -9.81, 1e-3);
    }

    void theGrabbedPointFollowsThePointer()
    {
        Curtain curtain;
        auto* scene = curtain.find<SceneView>();
        const auto at = [&](Vec2 point) { return scene->toPixels(0, point).toPoint(); };
        QTest::mousePress(scene, Qt::LeftButton, {}, at({curtain.value("x"), curtain.value("y")}));
        QTest::mouseMove(scene, at({0.4, 1.2}));
        curtain.seek(2);
        COMPARE_NEAR(std::hypot(curtain.value("x") - 0.4, curtain.value("y") - 1.2), 0, 0.06);
    }

    void pickingFillsInThePast()
    {
        Curtain curtain;
        curtain.seek(1);
        curtain.take("pick");
        curtain.dragInScene({-1, 2.2}, {-1, 2.2});
        QCOMPARE(curtain.player().now(), 1.0);
        curtain.seek(0.5);
        QCOMPARE(curtain.value("x"), -1.0);
    }

    void turningTheViewChangesNoResult()
    {
        Curtain curtain;
        curtain.seek(1);
        const Row before = curtain.shown().lanes[0].now.row;
        curtain.drag(curtain.find<SceneView>(), {30, 100}, {150, 150});
        QVERIFY(curtain.shown().lanes[0].frame.view.x < -10 && curtain.shown().lanes[0].frame.view.y > 3);
        QVERIFY(curtain.session().experiment().inputs.empty() && curtain.shown().lanes[0].now.row == before);
    }
};

TIMESTEP_SUITE(ClothWindowTest)

} // namespace timestep

#include "cloth_window_test.moc"
