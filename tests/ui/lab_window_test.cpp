#include "lessons/catalogue.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/lab/step_view.h"
#include "ui/lab/study_panel.h"
#include "ui/lab/study_view.h"
#include "workbench/document/edits.h"
#include "workbench/document/experiment_file.h"

#include <QAbstractButton>
#include <QPlainTextEdit>

namespace timestep {

class LabWindowTest : public QObject {
    Q_OBJECT

    static void click(WindowDriver& bench, const QString& button)
    {
        QTest::mouseClick(bench.find<QAbstractButton>(button), Qt::LeftButton);
    }

private slots:
    void aTypedRuleRunsAndGetsItsOrder()
    {
        WindowDriver bench(oneLane("euler", {{"integrator", "custom"}}));
        click(bench, "convergence");
        VERIFY_CONTAINS(bench.find<StudyView>()->accessibleDescription(), "order 1.0");
        auto* editor = bench.find<QPlainTextEdit>();
        editor->setPlainText("x += v*dt/2\nv += a(x, v, t)*dt\nx += v*dt/2;");
        VERIFY_CONTAINS(bench.find<StudyView>()->accessibleDescription(), "order 2.0");

        editor->setPlainText("x += v*dt\nv += oops");
        QCOMPARE(editor->extraSelections().at(0).cursor.blockNumber(), 1);
        VERIFY_CONTAINS(bench.find<StudyView>()->accessibleDescription(), "order 2.0");
    }

    void aRuleWithAMistakeIsSavedUntilItIsMended()
    {
        WindowDriver bench(oneLane("euler", {{"integrator", "custom"}}));
        bench.find<QPlainTextEdit>()->setPlainText("x += v*dt\nv += oops");

        WindowDriver later(
            readExperiment(writeExperiment(bench.session().document()), catalogue()).opening());
        auto* editor = later.find<QPlainTextEdit>();
        QCOMPARE(editor->toPlainText(), "x += v*dt\nv += oops");
        QCOMPARE(editor->extraSelections().size(), 2);
        QVERIFY(!later.session().isModified());
        editor->setPlainText("x += v*dt\nv += oopsy");
        QVERIFY(later.session().isModified());
        editor->setPlainText("x += v*dt");
        QVERIFY(later.session().view().drafts.empty());
    }

    void eachLaneHasItsOwnRuleAndDraft()
    {
        Document document = withSetup(openLesson(firstLesson()), {.compares = {"integrator=rk4,custom"}});
        compareBy(document, "update", false);
        document.experiment.lanes[1].overrides = document.experiment.lanes[0].overrides;
        WindowDriver bench(document);
        bench.find<QPlainTextEdit>()->setPlainText("oops");

        WindowDriver later(
            readExperiment(writeExperiment(bench.session().document()), catalogue()).opening());
        const QList<QPlainTextEdit*> editors =
            later.window.findChildren<QPlainTextEdit*>(QRegularExpression("^(?!answer)"));
        QCOMPARE(editors.size(), 2);
        QVERIFY(editors[0]->toPlainText() == u"oops" && editors[1]->toPlainText() != u"oops");
    }

    void theDotOnTheMapSetsTheStep()
    {
        WindowDriver bench(oneLane("euler"));
        click(bench, "stability");
        auto* view = bench.find<StudyView>();
        view->repaint();
        const QRectF plot = view->plots().at(0);
        bench.drag(view, plot.bottomLeft(), {plot.center().x(), plot.bottom()});
        COMPARE_NEAR(bench.session().experiment().laneStep(0), 2.0 / 2, 0.03);
    }

    void aLongStudyCanBeStopped()
    {
        Document document = oneLane("cloth");
        document.view.span = 1e6;
        WindowDriver bench(document);
        showStudy(bench.session(), Study::Sweep);
        auto* view = bench.window.findChild<StudyView*>();
        QTRY_VERIFY(view->findChild<QAbstractButton*>()->isVisible());
        QTest::mouseClick(view->findChild<QAbstractButton*>(), Qt::LeftButton);
        QTRY_VERIFY(!view->isBusy());
    }

    void theStepIsShownAndDrawnOnlyWhileItsPanelIsOpen()
    {
        WindowDriver bench(oneLane("euler", {{"integrator", "rk4"}, {"dt", 0.5}}));
        const std::size_t strokes = bench.plot(0).strokes.size();
        QVERIFY(!bench.shown().lanes[0].nextStep);
        bench.press(Qt::Key_F2);
        VERIFY_CONTAINS(bench.find<StepView>()->accessibleDescription(), "a₄");
        QCOMPARE(bench.plot(0).strokes.size(), strokes + 4);
    }
};

TIMESTEP_SUITE(LabWindowTest)

} // namespace timestep

#include "lab_window_test.moc"
