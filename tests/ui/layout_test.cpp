#include "tests/support/suite.h"

#include "lessons/catalogue.h"
#include "tests/support/runs.h"
#include "tests/support/window_driver.h"
#include "ui/guide/predict_card.h"
#include "ui/lecture/stop_edits.h"
#include "ui/model/navigation.h"
#include "ui/theme/widgets.h"
#include "ui/workspace.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace timestep {

class LayoutTest : public QObject {
    Q_OBJECT

    static constexpr QSize projector{1366, 768};

    /// What is wrong with the graphs on show, if anything.
    static QStringList faultsOfGraphs(WindowDriver& bench)
    {
        QStringList faults;
        const Snapshot& snapshot = bench.shown();
        for (std::size_t i = 0; snapshot.request.view.study == Study::Graphs && i < snapshot.graphs.size();
             ++i) {
            const Plot& plot = bench.plot(i);
            if (const double height = plot.area.height() * magnification(); height < 140) {
                faults << QString("graph %1 is %2 high").arg(i + 1).arg(height);
            }
            Interval values;
            for (const Curve& curve : snapshot.graphs[i]) {
                values.include(curve.extent.y);
            }
            // What a solver leaves of a body at rest, or of a steady force, is not to be magnified.
            const double atRest =
                1e-3 * snapshot.experiment().signal(snapshot.request.view.graphs[i].y[0]).leastSpan;
            const bool isFlat = values.size() <= (atRest > 0 ? 1e-5 : 1e-9) * values.magnitude() ||
                                values.magnitude() < std::max(1e-12, atRest);
            const double filled =
                std::min(1.0, plot.y.fraction(values.high)) - std::max(0.0, plot.y.fraction(values.low));
            if (!isFlat && !plot.y.log && filled < 0.6) {
                faults << QString("graph %1 is filled to %2").arg(i + 1).arg(filled);
            }
        }
        return faults;
    }

    static QStringList clippedTexts(const QWidget& window)
    {
        QStringList clipped;
        for (const QWidget* widget : window.findChildren<QWidget*>()) {
            const auto* field = qobject_cast<const QLineEdit*>(widget);
            const auto* label = qobject_cast<const QLabel*>(widget);
            const QString text = widget->property("text").toString();
            const bool isOneLine = qobject_cast<const QAbstractButton*>(widget) != nullptr ||
                                   (label != nullptr && !label->wordWrap());
            const bool isPush = qobject_cast<const QPushButton*>(widget) != nullptr;
            const int needed = field != nullptr || isPush
                                   ? widget->fontMetrics().horizontalAdvance(text) + gap
                               : isOneLine ? widget->sizeHint().width() - 1
                                           : 0;
            const bool sticksOut = widget->parentWidget() != nullptr &&
                                   widget->geometry().right() > widget->parentWidget()->width();
            if (widget->isVisible() && !text.isEmpty() && (needed > widget->width() || sticksOut)) {
                clipped << text + " is clipped";
            }
        }
        return clipped;
    }

private slots:
    void everyPresetHasLargeGraphsAndWholeText_data()
    {
        QTest::addColumn<bool>("presented");
        QTest::newRow("in the window") << false;
        QTest::newRow("presented") << true;
    }
    void everyPresetHasLargeGraphsAndWholeText()
    {
        QFETCH(bool, presented);
        WindowDriver bench(openLesson(firstLesson()), projector);
        bench.window.setPresenting(presented, false);
        QStringList faults;
        for (const LessonSpec& lesson : catalogue()) {
            for (const Preset& preset : lesson.presets) {
                bench.session().open({openPreset(lesson, preset)});
                bench.player().pause();
                bench.seek(0.05);
                for (const QString& fault : faultsOfGraphs(bench) + clippedTexts(bench.window)) {
                    faults << qt(lesson.key + " " + preset.key) + ": " + fault;
                    qInfo() << faults.back();
                }
            }
        }
        QCOMPARE(faults, QStringList());
    }

    void aLongNoteTakesNoRoomFromTheGraphs()
    {
        for (const char* lesson : {"euler", "pendulum", "pong"}) {
            WindowDriver bench(openLesson(lessonNamed(lesson)), projector);
            addStop(bench.session(), {"A stop", QString("A **long** note.\n").repeated(40).toStdString()});
            goToStop(bench.session(), 0);
            bench.window.setPresenting(true, false);
            QCOMPARE(faultsOfGraphs(bench), QStringList());
            QVERIFY(bench.find<SceneView>()->height() > 180);
        }
    }

    void oneKeyEnlargesAndAnotherGivesBack()
    {
        WindowDriver bench(openLesson(firstLesson()), projector);
        const QRectF usual = bench.plot(1).area;
        bench.press(Qt::Key_2);
        QVERIFY(bench.find<SceneView>() == nullptr && bench.plot(1).area.width() > 1250 &&
                bench.plot(1).area.height() > 500);
        bench.press(Qt::Key_0);
        QVERIFY(bench.find<GraphPanel>() == nullptr && bench.find<SceneView>()->width() > 1350);
        bench.press(Qt::Key_Escape);
        QCOMPARE(bench.plot(1).area, usual);
    }

    void aDraggedSplitIsKeptAsAProportion()
    {
        WindowDriver bench(openLesson(firstLesson()), projector);
        bench.window.setPresenting(true, false);
        auto* workspace = bench.find<Workspace>();
        const auto share = [&] { return workspace->sizes()[0] / static_cast<double>(workspace->height()); };
        bench.drag(workspace->handle(1), {100, 0}, {100, -90});
        const double dragged = share();
        QVERIFY(dragged < 0.45);
        bench.window.setPresenting(false, false);
        bench.goTo("sandbox");
        bench.goTo("euler");
        bench.window.setPresenting(true, false);
        bench.window.settle();
        QVERIFY(std::abs(share() - dragged) < 0.01);
    }

    void aLoneLanesCurvesDifferInColour()
    {
        WindowDriver bench(openLesson(lessonNamed("pong")), projector);
        QVERIFY(bench.plot(0).strokes.at(0).pen.colour != bench.plot(0).strokes.at(1).pen.colour);
    }

    void aPausedRunIsMadeAgainUpToTheSameTime()
    {
        WindowDriver bench(oneLane("euler", {{"integrator", "adaptive"}}));
        bench.seek(2);
        bench.type("x0", "0.5");
        QCOMPARE(bench.shown().clock, 2.0);
        QVERIFY(std::abs(bench.value("x") - 0.5 * std::cos(4.0)) < 1e-6);
    }

    void aChangedPresetKeepsItsNameAndItsQuestion()
    {
        WindowDriver bench(openLesson(firstLesson()));
        const auto question = [&] {
            return bench.find<PredictCard>()->findChildren<QLabel*>().back()->text();
        };
        const QString first = question();
        bench.type("mass", "3");
        QCOMPARE(bench.find<QComboBox>("presets")->placeholderText(),
                 "Changed: " + qt(firstLesson().presets[0].title));
        QCOMPARE(question(), first);
        loadPreset(bench.session(), &firstLesson().preset("stiff-spring") - firstLesson().presets.data());
        QVERIFY(question() != first);
    }

    void theOutcomeOfAnImpactWaitsForItsWorking()
    {
        WindowDriver bench(openLesson(lessonNamed("impulse")));
        bench.seek(1.5);
        bench.player().beginPhases();
        QCOMPARE(bench.value("a.vx"), 2.0);
        bench.player().setPhase(6);
        QCOMPARE(bench.value("a.vx"), 0.0);
    }

    void aLaneThatBlewUpKeepsAPictureThatCanBeSeen()
    {
        const LessonSpec& cloth = lessonNamed("cloth");
        WindowDriver bench(openPreset(cloth, cloth.preset("three-eulers")));
        bench.seek(2);
        const LaneShot& lane = bench.shown().lanes[0];
        QVERIFY(lane.status == Status::Diverged);
        const auto mesh = std::ranges::find_if(
            lane.frame.shapes, [](const Primitive& shape) { return std::holds_alternative<Mesh>(shape); });
        QVERIFY(std::ranges::all_of(std::get<Mesh>(*mesh).vertices,
                                    [](const Mesh::Vertex& at) { return std::hypot(at.x, at.y) < 10; }));
    }
};

TIMESTEP_SUITE(LayoutTest)

} // namespace timestep

#include "layout_test.moc"
