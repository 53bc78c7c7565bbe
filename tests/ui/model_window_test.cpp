#include "tests/support/suite.h"

#include "tests/support/runs.h"
#include "tests/support/window_driver.h"
#include "ui/guide/guide.h"

#include <QAbstractButton>
#include <QPlainTextEdit>
#include <QTextDocument>

namespace timestep {

class ModelWindowTest : public QObject {
    Q_OBJECT

private slots:
    void aMistakeLeavesTheLastGoodModelRunningAndBecomesASlider()
    {
        WindowDriver bench(openLesson(lessonNamed("model")), {1366, 768});
        auto* editor = bench.find<QPlainTextEdit>({}, bench.find<QWidget>("source"));
        editor->setFocus();
        editor->selectAll();
        QTest::keyClicks(editor, "x'' = 2 - drag*x'");
        QCOMPARE(editor->toPlainText(), "x'' = 2 - drag*x'");
        bench.seek(1);
        COMPARE_NEAR(bench.value("x"), 1, 1e-9);
        QCOMPARE(editor->extraSelections().back().cursor.selectedText(), "drag");

        bench.find<QAbstractButton>("make a slider")->click();
        bench.type("drag", "4");
        bench.seek(9);
        COMPARE_NEAR(bench.value("x'"), 0.5, 1e-9);

        bench.goTo("euler");
        bench.goTo("model");
        QCOMPARE(editor->toPlainText(), "drag = 1\nx'' = 2 - drag*x'");
        while (bench.session().work().undo.canUndo()) {
            bench.session().work().undo.undo();
        }
        QVERIFY(editor->toPlainText().contains(u"θ1''") && bench.shown().lanes.size() == 2);
    }

    void aModelCarriesItsTitleAndAGuideThatStaysText()
    {
        const Document document = withSetup(
            openLesson(lessonNamed("model")),
            {.sets = {"equations=title: Cooling\n> Is <b>T</b> **falling**? ![a](b.png)\nT' = -T"}});
        QCOMPARE(document.experiment.lesson->title, "Cooling");
        QTextDocument page;
        page.setMarkdown(Guide(*document.experiment.lesson).markdown({}));
        QVERIFY(page.toPlainText().startsWith(u"Is <b>T</b> falling? ![a](b.png)"));
    }
};

TIMESTEP_SUITE(ModelWindowTest)

} // namespace timestep

#include "model_window_test.moc"
