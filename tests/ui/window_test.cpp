#include "tests/support/suite.h"

#include "tests/support/runs.h"
#include "tests/support/window_driver.h"
#include "ui/controls/lane_chip.h"
#include "ui/controls/parameter_control.h"
#include "ui/guide/guide_view.h"
#include "ui/theme/widgets.h"

#include <QBackingStore>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QTemporaryDir>

namespace timestep {

/// The real widgets, worked with the mouse and the keyboard.
class WindowTest : public QObject {
    Q_OBJECT

    static Document threeEulers() { return openLesson(lessonNamed("euler")); }

    /// The value at the end of a graph's last curve, read back from its pixels.
    static double graphedValue(const Plot& plot)
    {
        return plot.y.range.low + (plot.area.bottom() - plot.strokes.back().points.back().y) /
                                      plot.area.height() * plot.y.range.size();
    }

    /// Presses a button of the next message box, and keeps its text.
    static void answer(QMessageBox::StandardButton button, QString& text)
    {
        WindowDriver::onNextDialog([button, &text](QWidget* dialog) {
            auto* box = qobject_cast<QMessageBox*>(dialog);
            text = box->text();
            box->button(button)->click();
        });
    }

private slots:
    void aSliderChangesWhatIsGraphed()
    {
        WindowDriver bench(oneLane("euler", {{"integrator", "rk4"}}));
        bench.seek(1);
        auto* slider = bench.find<QSlider>({}, bench.find<ParameterControl>("stiffness"));
        bench.drag(slider, {slider->width() * 0.4, 9}, {slider->width() * 0.55, 9});
        const double stiffness = bench.session().presentValues().number("stiffness");
        QVERIFY(stiffness > 10);
        bench.seek(2);
        const double energy = 2 * std::pow(std::sin(2), 2) + stiffness * std::pow(std::cos(2), 2) / 2;
        COMPARE_NEAR(graphedValue(bench.plot(2)), energy, 1e-4);
        VERIFY_CONTAINS(bench.plot(0).notes.at(0).text, "Stiffness");

        bench.press(Qt::Key_Z, Qt::ControlModifier); // the whole drag is one step of undo
        COMPARE_NEAR(graphedValue(bench.plot(2)), 2, 1e-4);
        bench.press(Qt::Key_Y, Qt::ControlModifier);
        COMPARE_NEAR(graphedValue(bench.plot(2)), energy, 1e-4);
    }

    void aNewLaneIsGraphedFromTheStart()
    {
        WindowDriver bench(threeEulers());
        bench.seek(5);
        const std::size_t before = bench.plot(2).strokes.size();
        QTest::mouseClick(bench.find<QAbstractButton>("add lane"), Qt::LeftButton);
        QCOMPARE(bench.plot(2).strokes.size(), before + 1);
        QCOMPARE(bench.shown().lanes[3].name, "Midpoint");
        COMPARE_NEAR(graphedValue(bench.plot(2)), 2 * std::pow(1 + std::pow(0.05, 4) / 4, 200), 1e-9);
    }

    void draggingTheMassMovesEveryLane()
    {
        WindowDriver bench(threeEulers());
        bench.seek(2);
        bench.dragInScene({bench.value("x"), 0}, {1.5, 0});
        const double released = bench.value("x");
        COMPARE_NEAR(released, 1.5, 0.02); // a pixel or two
        QCOMPARE(bench.value("x", 2), released);
        bench.seek(3);
        COMPARE_NEAR(bench.value("x_exact"), released * std::cos(2), 1e-12);
        COMPARE_NEAR(graphedValue(bench.plot(2)), 2 * released * released * std::pow(1.0025, -40), 1e-9);
    }

    void aRefusedValueSaysWhyAndChangesNothing()
    {
        WindowDriver bench(threeEulers());
        bench.type("mass", "1,000");
        QCOMPARE(bench.session().presentValues().number("mass"), 1.0);
        VERIFY_CONTAINS(bench.find<ParameterControl>("mass")->findChildren<QLabel*>().last()->text(),
                        "ambiguous");
        bench.type("mass", "2500,5"); // far past the slider's end
        QCOMPARE(bench.session().presentValues().number("mass"), 2500.5);
    }

    void aRunNeverOverwritesTyping()
    {
        Document document = threeEulers();
        document.experiment.inputs.append({1, Parameters{{"mass", 5.0}}});
        WindowDriver bench(document);
        auto* field = bench.find<QLineEdit>({}, bench.find<ParameterControl>("mass"));
        field->setFocus();
        field->selectAll();
        QTest::keyClicks(field, "0,");
        bench.seek(2);
        QCOMPARE(field->text(), "0,");
        bench.press(Qt::Key_Escape);
        QCOMPARE(field->text(), "5 kg");
    }

    void keysRunTheClock()
    {
        WindowDriver bench(threeEulers());
        bench.seek(1);
        const double x = bench.value("x");
        bench.press(Qt::Key_Period);
        QCOMPARE(bench.shown().lanes[0].now.step, 41);
        bench.press(Qt::Key_Comma);
        QVERIFY(bench.value("x") == x);
        bench.press(Qt::Key_Space);
        QTRY_VERIFY(bench.player().now() > 1.1);
        bench.press(Qt::Key_Space);
        QVERIFY(!bench.player().isPlaying());
        bench.type("mass", "3");
        bench.press(Qt::Key_R);
        QCOMPARE(bench.shown().recordedTime, 0.0);
        QCOMPARE(bench.session().experiment().parameters.number("mass"), 3.0);
    }

    void aGraphIsReadClickedAndChanged()
    {
        WindowDriver bench(threeEulers());
        bench.seek(8);
        GraphView* graph = bench.find<GraphPanel>()->graphs()[0];
        const QPoint three = QPointF(graph->plot().pixelX(3), graph->plot().area.center().y()).toPoint();
        QTest::mouseMove(bench.window.windowHandle(), graph->mapTo(&bench.window, three));
        COMPARE_NEAR(bench.shown().lanes[2].probed->time, 3, 0.04);
        QTest::mouseClick(graph, Qt::LeftButton, {}, three);
        COMPARE_NEAR(bench.shown().clock, 3, 0.04);
        QVERIFY(bench.choose(bench.find<FlatButton>({}, graph), {"Against", "Velocity (m/s)"}));
        QVERIFY(bench.plot(0).x.range.contains({-2, 2}));
    }

    void lanesCanDifferInAnything()
    {
        WindowDriver bench(threeEulers());
        QVERIFY(bench.choose(bench.find<QAbstractButton>("compare"), {"Mass"}));
        bench.type("mass", "4"); // the first lane's own field
        bench.seek(1);
        COMPARE_NEAR(bench.value("x_exact", 0), std::cos(1), 1e-12);
        COMPARE_NEAR(bench.value("x_exact", 1), std::cos(std::sqrt(2)), 1e-12);
        QVERIFY(bench.choose(bench.find<LaneChip>(), {"Hide"}));
        QCOMPARE(bench.shown().lanes.size(), 2U);
        QCOMPARE(bench.shown().lanes[0].colour, 1U);
    }

    void aBlownUpLaneDoesNotFlattenTheOthers()
    {
        WindowDriver bench(openPreset(lessonNamed("euler"), lessonNamed("euler").preset("stiff-spring")));
        bench.seek(3.9);
        QVERIFY(bench.plot(0).y.range.magnitude() <= 2);
        VERIFY_CONTAINS(bench.plot(0).notes.at(0).text, "Explicit Euler blew up at");
    }

    void paintingOnlyWhatChangedLeavesNoTrace()
    {
        WindowDriver bench(openPreset(lessonNamed("euler"), lessonNamed("euler").preset("phase-plot")));
        for (const double t : {0.5, 0.55, 1.2, 3.0, 2.0, 2.05, 4.0}) {
            bench.seek(t);
            auto* panel = bench.find<GraphPanel>();
            const QRect area(panel->mapTo(&bench.window, QPoint()), panel->size());
            const QImage patched =
                bench.window.screen()->grabWindow(bench.window.winId()).toImage().copy(area);
            const QImage whole = bench.window.grab(area).toImage();
            for (int y = 0; y < whole.height(); ++y) {
                for (int x = 0; x < whole.width(); ++x) { // Qt rounds a clipped shape's edge by a level or so
                    COMPARE_NEAR(qGray(patched.pixel(x, y)), qGray(whole.pixel(x, y)), 2);
                }
            }
        }
    }

    void theGuideSetsUpAndReveals()
    {
        WindowDriver bench(threeEulers());
        bench.press(Qt::Key_F1);
        auto* guide = bench.find<GuideView>();
        QVERIFY(!guide->toPlainText().contains("Only more slowly"));
        emit guide->anchorClicked(QUrl("answer:0"));
        VERIFY_CONTAINS(guide->toPlainText(), "Only more slowly");
        emit guide->anchorClicked(QUrl("try:0"));
        QCOMPARE(bench.session().experiment().laneStep(1), 0.0125);
    }

    void savedWorkOpensAsItWas()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("lecture.timestep");
        WindowDriver first(threeEulers());
        first.seek(1);
        first.dragInScene({first.value("x"), 0}, {1, 0});
        first.seek(4);
        QVERIFY(first.window.isWindowModified());
        QVERIFY(first.saveTo(path));
        QVERIFY(!first.window.isWindowModified());

        WindowDriver second(oneLane("euler"));
        QVERIFY(second.openFile(path));
        QVERIFY(second.shown().lanes.at(2).now.row == first.shown().lanes[2].now.row);
    }

    void workIsNeverLostSilently()
    {
        WindowDriver bench(threeEulers());
        bench.type("mass", "3");
        QString text;
        answer(QMessageBox::Ok, text);
        QVERIFY(!bench.openFile("absent.timestep"));
        VERIFY_CONTAINS(text, "absent.timestep");
        answer(QMessageBox::Cancel, text);
        QVERIFY(!bench.window.close());
        bench.finishDialogs();
        QVERIFY(bench.window.isVisible());
        VERIFY_CONTAINS(text, "Save your changes to Three Eulers");
        QCOMPARE(bench.session().presentValues().number("mass"), 3.0);
        answer(QMessageBox::Discard, text);
        bench.window.close();
        QTRY_VERIFY(!bench.window.isVisible());
    }
};

TIMESTEP_SUITE(WindowTest)

} // namespace timestep

#include "window_test.moc"
