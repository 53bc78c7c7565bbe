#include "tests/support/suite.h"

#include "lessons/catalogue.h"
#include "tests/support/runs.h"
#include "tests/support/window_driver.h"
#include "ui/export/recorder.h"
#include "ui/lab/step_view.h"
#include "ui/lecture/note_view.h"
#include "ui/lecture/stop_edits.h"
#include "ui/model/navigation.h"
#include "workbench/document/experiment_file.h"

#include <QAbstractButton>
#include <QBuffer>
#include <QClipboard>
#include <QImageReader>
#include <QLineEdit>
#include <QTextBlock>

namespace timestep {

class PresentingTest : public QObject {
    Q_OBJECT

private slots:
    void aNoteKeepsItsLinesAndItsHtmlStaysText()
    {
        NoteView note;
        note.showNote("**One**\ntwo <b>three</b> k*x*x ![picture](:/icons/play.svg)");
        const QString text = note.toPlainText();
        QVERIFY2(text.startsWith(u"One\ntwo <b>three</b> k*x*x"), qPrintable(text));
        QVERIFY(note.document()->begin().begin().fragment().charFormat().fontWeight() >= QFont::DemiBold);
    }

    void aPrivateNoteIsSavedAndNeverProjected()
    {
        WindowDriver bench(openLesson(firstLesson()));
        addStop(bench.session(), {"Title", "For the hall", "For me"});
        goToStop(bench.session(), 0);
        QCOMPARE(readExperiment(writeExperiment(bench.session().stops().contents()), catalogue())
                     .stops[0]
                     .privateNote,
                 "For me");
        bench.window.setPresenting(true, false);
        QCOMPARE(bench.find<NoteView>()->toPlainText(), "For the hall");
        bench.press(Qt::Key_N);
        QVERIFY(bench.find<QWidget>("speaker") == nullptr); // there is only the one screen
        bench.window.setPresenting(false, false);
        bench.press(Qt::Key_N);
        QCOMPARE(bench.find<NoteView>({}, bench.find<QWidget>("speaker"))->toPlainText(), "For me");
    }

    void aTypedNumberStaysWithItsStop()
    {
        WindowDriver bench(openLesson(firstLesson()));
        addStop(bench.session(), {"One", ""});
        addStop(bench.session(), {"Two", ""});
        goToStop(bench.session(), 0);
        auto* field = bench.find<QLineEdit>({}, bench.find<QWidget>("stiffness"));
        field->setFocus();
        field->selectAll();
        QTest::keyClicks(field, "7");
        goToStop(bench.session(), 1);
        QCOMPARE(bench.session().stops().all[0].work->document.experiment.parameters.number("stiffness"),
                 7.0);
        QCOMPARE(bench.session().experiment().parameters.number("stiffness"), 4.0);
    }

    void thePenDrawsWithoutTouchingTheRunAndTheScreenBlanks()
    {
        WindowDriver bench(openLesson(firstLesson()));
        bench.window.setPresenting(true, false);
        const Document before = bench.session().document();
        const auto colourAt = [&](QPoint at) { return bench.window.grab().toImage().pixelColor(at); };
        bench.press(Qt::Key_M);
        bench.drag(&bench.window, {300, 500}, {500, 500});
        QCOMPARE(colourAt({400, 500}), QColor(0xe5202e));
        QVERIFY(bench.session().document() == before);
        bench.press(Qt::Key_K);
        QCOMPARE(colourAt({400, 500}), QColor(Qt::black));
        bench.press(Qt::Key_Escape);
        QVERIFY(bench.window.isPresenting() && colourAt({400, 500}) != QColor(0xe5202e) &&
                colourAt({5, 5}) != QColor(Qt::black));
    }

    void thisStepIsCopiedAndPresented()
    {
        WindowDriver bench(openLesson(firstLesson()));
        bench.press(Qt::Key_F2);
        bench.find<QAbstractButton>("copy step")->click();
        QVERIFY(QApplication::clipboard()->text().startsWith(u"Explicit Euler\n"));
        bench.window.setPresenting(true, false);
        bench.press(Qt::Key_F2);
        QVERIFY(bench.find<SceneView>() == nullptr);
        QCOMPARE(bench.find<StepView>()->accessibleDescription(), QApplication::clipboard()->text());
    }

    void aPictureHasTheSizeThatWasAskedFor()
    {
        WindowDriver bench(openLesson(firstLesson()));
        Picture picture{Picture::Of::Both, bench.player().snapshot()};
        for (const double text : {6.0, 24.0, 200.0}) {
            picture.format = {QSize(1001, 603), text, false};
            QCOMPARE(imageOf(picture).size(), QSize(1001, 603));
        }
    }

    /// Qt's own decoder is the judge.
    void aRecordingLoopsAndEndsOnThePictureOfItsLastFrame()
    {
        const Document document = openLesson(lessonNamed("pendulum"));
        const PictureFormat format{QSize(480, 300), {}, false};
        Recorder recorder(document, 1, Picture::Of::Scene, format);
        while (recorder.advance()) {
        }
        QByteArray bytes = recorder.finish();
        QBuffer buffer(&bytes);
        QImageReader reader(&buffer, "gif");
        QCOMPARE(reader.imageCount(), 25);
        QCOMPARE(reader.loopCount(), -1);
        QImage last;
        for (int frame = 0; frame < 25; ++frame) {
            last = reader.read();
            QCOMPARE(reader.nextImageDelay(), 40);
        }
        Timeline timeline;
        const Request request{
            std::make_shared<const Experiment>(document.experiment), document.view, 0.96, {0, 1}};
        const QImage wanted =
            imageOf({.what = Picture::Of::Scene,
                     .snapshot = std::make_shared<const Snapshot>(takeSnapshot(timeline, request)),
                     .format = format});
        int worst = 0;
        for (int i = 0; i < 480 * 300; ++i) {
            worst = std::max(worst, std::abs(qGreen(last.pixel(i % 480, i / 480)) -
                                             qGreen(wanted.pixel(i % 480, i / 480))));
        }
        QVERIFY2(worst < 20, qPrintable(QString::number(worst)));
    }
};

TIMESTEP_SUITE(PresentingTest)

} // namespace timestep

#include "presenting_test.moc"
