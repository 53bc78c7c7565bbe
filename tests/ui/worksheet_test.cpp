#include "tests/support/runs.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/controls/controls_panel.h"
#include "ui/export/report.h"
#include "ui/guide/guide.h"
#include "ui/guide/pages.h"
#include "ui/lab/code_view.h"
#include "ui/lecture/stop_edits.h"
#include "ui/model/navigation.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QPushButton>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace timestep {

class WorksheetTest : public QObject {
    Q_OBJECT

    static Lecture lectureAt(const QString& path) { return DiskStore().read(path).lecture; }

    /// Whose numbers other tests hold against the lesson.
    static QString checkedWordsOf(const LessonSpec& lesson)
    {
        QString words = chapterOf(lesson.key);
        const Guide guide(lesson);
        for (const Prompt& prompt : guide.prompts()) {
            words += prompt.answer;
        }
        return words;
    }

private slots:
    void readyMadeLecturesAreWhole()
    {
        const QFileInfoList files = QDir(":/lectures").entryInfoList();
        QCOMPARE(files.size(), 5);
        for (const QFileInfo& file : files) {
            const Lecture lecture = lectureAt(file.filePath());
            QVERIFY(lecture.stops.size() >= 6 && lecture.stops.size() <= 10);
            for (const Stop& stop : lecture.stops) {
                QVERIFY(!stop.title.empty() && !stop.note.empty() && !stop.question.empty() &&
                        !stop.privateNote.empty());
                const QString checked = checkedWordsOf(*stop.document.experiment.lesson);
                for (const auto& number : QRegularExpression(R"(\d+(\.\d+)?)")
                                              .globalMatch(QString::fromStdString(stop.privateNote))) {
                    VERIFY_CONTAINS(checked, qPrintable(number.captured()));
                }
            }
        }
    }

    void answersStayWithTheirStopsAndAreSaved()
    {
        WindowDriver bench(oneLane("euler"));
        QVERIFY(bench.find<QPlainTextEdit>("answer") == nullptr);
        QVERIFY(bench.openFile(":/lectures/motion.timestep"));
        QTest::keyClicks(bench.find<QPlainTextEdit>("answer"), "8.66 and <b>5");
        QVERIFY(bench.session().stops().isModified());
        bench.window.setFocus();
        bench.press(Qt::Key_PageDown);
        QCOMPARE(bench.find<QPlainTextEdit>("answer")->toPlainText(), "");
        QTest::keyClicks(bench.find<QPlainTextEdit>("answer"), "Neither");

        bench.find<QPlainTextEdit>("answer")->selectAll();
        QTest::keyClicks(bench.find<QPlainTextEdit>("answer"), "x");
        turnPage(bench.session(), -1);
        turnPage(bench.session(), 1);
        bench.find<QPlainTextEdit>("answer")->undo();

        const QTemporaryDir folder;
        QVERIFY(bench.saveTo(folder.filePath("mine.timestep")));
        const Lecture saved = lectureAt(folder.filePath("mine.timestep"));
        QCOMPARE(saved.stops[0].answer, "8.66 and <b>5");
        QCOMPARE(saved.stops[1].answer, "Neither");
        QCOMPARE(saved.stops[1].question, lectureAt(":/lectures/motion.timestep").stops[1].question);
    }

    void aClickOnAControlTakesTheKeysFromTheAnswer()
    {
        WindowDriver bench(oneLane("euler"));
        QVERIFY(bench.openFile(":/lectures/motion.timestep"));
        auto* answer = bench.find<QPlainTextEdit>("answer");
        answer->setFocus();
        QTest::keyClicks(answer, "Squares add.");
        auto* slider = bench.find<QAbstractSlider>({}, bench.find<ControlsPanel>());
        const Experiment before = bench.session().experiment();
        bench.drag(slider, slider->rect().center(), slider->rect().center() + QPoint(30, 0));
        QVERIFY(bench.session().experiment() != before);
        QTest::keyClick(bench.window.focusWidget(), Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(bench.session().experiment() == before);
        QCOMPARE(answer->toPlainText(), "Squares add.");
    }

    void aWorksheetIsHandedOutAtItsFirstStopWithNoSecrets()
    {
        WindowDriver bench(oneLane("sandbox", {{"tool", "spring"}}));
        addStop(bench.session(), {.title = "One", .privateNote = "Secret", .question = "Why?"});
        addStop(bench.session(), {.title = "Two"});
        const QTemporaryDir folder;
        const QString own = folder.filePath("own.timestep");
        QVERIFY(bench.saveTo(own));
        QVERIFY(lectureAt(own).opensAt == 0);
        QVERIFY(lectureAt(own).opening().experiment.parameters.choice("tool") == "select");

        Exports& exports = bench.window.exports();
        exports.saveForStudentsTo(folder.filePath("theirs.timestep"));
        bench.window.settle();
        const Stop first = lectureAt(folder.filePath("theirs.timestep")).stops[0];
        QVERIFY(first.privateNote.empty() && first.question == "Why?");

        WindowDriver::onNextDialog([](QWidget* warning) { warning->close(); });
        exports.saveForStudentsTo(own);
        bench.finishDialogs();
        QCOMPARE(lectureAt(own).stops[0].privateNote, "Secret");
    }

    void aClickerTurnsThePagesOfAWalkThrough()
    {
        WindowDriver bench(oneLane("impulse"));
        bench.seek(2);
        bench.window.setPresenting(true, false);
        bench.player().beginPhases();
        bench.window.settle();
        bench.press(Qt::Key_PageDown);
        QCOMPARE(bench.player().phase(), 2);
    }

    void aCaptionGivesTheMassesAndWhatWasChanged()
    {
        WindowDriver bench(oneLane("pendulum"));
        const auto picture = [&] {
            bench.window.settle();
            return QString(bytesOf({Picture::Of::Scene, bench.player().snapshot()}, "scene.svg"))
                .simplified();
        };
        bench.seek(1);
        bench.type("length", "2");
        bench.seek(2);
        VERIFY_CONTAINS(picture(), "1 m → 2 m");

        const Scene scene{.bodies = {BodySpec{.name = "crate", .shapes = boxShape(1, 1), .mass = 7}}};
        Document document = oneLane("sandbox");
        document.experiment.scene = scene;
        bench.goTo("Sandbox");
        bench.session().replace("test", document);
        VERIFY_CONTAINS(picture(), "crate: 7 kg");
    }

    void aReportHasAPageForEachStop()
    {
        Lecture lecture = lectureAt(":/lectures/motion.timestep");
        lecture.stops.resize(3);
        const auto pages = [&] {
            Report report(lecture, "Motion");
            while (report.advance()) {
            }
            return report.finish().count("/Type /Page\n");
        };
        QCOMPARE(pages(), 3);
        lecture.stops[1].answer = QString("A long answer.\n").repeated(40).toStdString();
        QCOMPARE(pages(), 4);
    }

    void theCodeViewFollowsTheControlsAndChecksAPaste()
    {
        WindowDriver bench(oneLane("euler"));
        bench.press(Qt::Key_F3);
        bench.find<QComboBox>("language")->setCurrentText("Python");
        bench.session().edit("test", [](Document& document) {
            document = oneLane("euler", {{"stiffness", 9.0}});
        });
        VERIFY_CONTAINS(bench.find<QPlainTextEdit>("code")->toPlainText(), "k = 9.0");

        QApplication::clipboard()->setText("t x v\n0 1 0\n0.025 0.994375 -0.225\n");
        bench.find<QPushButton>("Paste its output")->click();
        QTRY_VERIFY(bench.find<QPlainTextEdit>("verdict")->toPlainText().startsWith("It matches"));
    }

    void theManualHasEveryPageThatItLists()
    {
        QVERIFY(!manualContents().contains("[]"));
        WindowDriver bench(oneLane("euler"));
        VERIFY_CONTAINS(keysPage(*bench.window.menuBar()), "Ctrl+S");
    }
};

TIMESTEP_SUITE(WorksheetTest)

} // namespace timestep

#include "worksheet_test.moc"
