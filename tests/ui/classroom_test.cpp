#include "lessons/catalogue.h"
#include "tests/support/guides.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/controls/parameter_list.h"
#include "ui/files/file_dialogs.h"
#include "ui/files/recovery.h"
#include "ui/graph/graph_menu.h"
#include "ui/lecture/presenting.h"
#include "ui/lecture/stop_edits.h"
#include "ui/model/navigation.h"
#include "ui/scene/scene_view.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QTemporaryDir>
#include <QXmlStreamReader>

namespace timestep {

class ClassroomTest : public QObject {
    Q_OBJECT

    static void addStopCalled(WindowDriver& bench, const QString& title)
    {
        WindowDriver::onNextDialog([title](QWidget* dialog) {
            QTest::keyClicks(dialog->findChild<QLineEdit*>(), title);
            QTest::keyClick(dialog, Qt::Key_Return);
        });
        bench.press(Qt::Key_B, Qt::ControlModifier);
        bench.finishDialogs();
        bench.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&bench.window));
    }

    QTemporaryDir folder_;

private slots:
    void aLectureIsMadeSavedAndPresentedByKeyboard()
    {
        const QString path = folder_.filePath("week.timestep");
        Row atSecondStop;
        {
            WindowDriver bench(openLesson(firstLesson()));
            addStopCalled(bench, "Drift");
            bench.window.showTab(0);
            bench.seek(2);
            bench.type("stiffness", "9");
            setPinned(bench.session(), "stiffness", true);
            bench.seek(4);
            atSecondStop = bench.shown().lanes[0].now.row;
            addStopCalled(bench, "Stiffer");
            switchTo(bench.session(), lessonNamed("sandbox"));
            addStopCalled(bench, "Crates");
            QVERIFY(bench.window.isWindowModified() && bench.saveTo(path) &&
                    bench.session().desk().unsaved().empty());
        }
        WindowDriver bench(openLesson(lessonNamed("pong")));
        QVERIFY(bench.openFile(path));
        QCOMPARE(recentFiles().at(0), path);
        bench.press(Qt::Key_F5);
        const auto title = [&] { return bench.find<PresentHeader>()->accessibleName(); };
        QVERIFY(bench.window.isFullScreen() && title() == "Drift" &&
                bench.find<QLineEdit>()->text() == "4 N/m");
        bench.press(Qt::Key_PageDown);
        QVERIFY(title() == "Stiffer" && bench.shown().lanes[0].now.row == atSecondStop);
        QCOMPARE(bench.find<QLineEdit>()->text(), "9 N/m");
        bench.press(Qt::Key_PageDown);
        QVERIFY(title() == "Crates" && bench.find<QLineEdit>() == nullptr);
        bench.press(Qt::Key_PageUp);
        QCOMPARE(title(), "Stiffer");
        bench.press(Qt::Key_Escape);
        QVERIFY(!bench.window.isFullScreen() && bench.session().desk().unsaved().empty());
    }

    void aStopKeepsItsWalkThroughAndGetsLaterPins()
    {
        const QString path = folder_.filePath("hit.timestep");
        {
            WindowDriver bench(openLesson(lessonNamed("impulse")));
            bench.seek(1.6);
            bench.find<QAbstractButton>("walk")->click();
            bench.find<QAbstractButton>("next phase")->click();
            COMPARE_NEAR(bench.shown().clock, 1, 0.02); // 2 m apart, at 2 m/s
            addStopCalled(bench, "The hit");
            setPinned(bench.session(), "restitution", true);
            bench.seek(0.5);
            QVERIFY(bench.saveTo(path));
        }
        WindowDriver bench(openLesson(firstLesson()));
        QVERIFY(bench.openFile(path));
        QVERIFY(bench.find<QListWidget>() != nullptr);
        bench.press(Qt::Key_F5);
        QCOMPARE(bench.shown().request.phase, 2);
        QVERIFY(bench.find<QWidget>("restitution") != nullptr);
    }

    void workWithItsOwnFileStaysInIt()
    {
        WindowDriver bench(openLesson(firstLesson()));
        QVERIFY(bench.saveTo(folder_.filePath("own.timestep")));
        switchTo(bench.session(), lessonNamed("pendulum"));
        addStopCalled(bench, "Swing");
        QVERIFY(bench.saveTo(folder_.filePath("stops.timestep")));
        switchTo(bench.session(), firstLesson());
        bench.window.showTab(0);
        bench.type("mass", "3");
        QVERIFY(bench.save() && bench.session().desk().unsaved().empty());
        QCOMPARE(bench.store.read(folder_.filePath("own.timestep"))
                     .lecture.opening()
                     .experiment.parameters.number("mass"),
                 3.0);
        QCOMPARE(
            bench.store.read(folder_.filePath("stops.timestep")).lecture.opening().experiment.lesson->key,
            "pendulum");
    }

    void aPresetAsksBeforeItReplacesATypedRule()
    {
        WindowDriver bench(oneLane("euler", {{"integrator", "custom"}}));
        bench.find<QPlainTextEdit>()->setPlainText("x += v*dt");
        for (const auto answer : {QMessageBox::Cancel, QMessageBox::Discard}) {
            WindowDriver::onNextDialog(
                [answer](QWidget* dialog) { qobject_cast<QMessageBox*>(dialog)->button(answer)->click(); });
            loadPreset(bench.session(), 1);
            bench.finishDialogs();
            QCOMPARE(bench.session().isModified(), answer == QMessageBox::Cancel);
        }
    }

    void aPausedLessonWaitsWhileAnotherPlays()
    {
        WindowDriver bench(openLesson(firstLesson()));
        switchTo(bench.session(), lessonNamed("pendulum"));
        switchTo(bench.session(), firstLesson());
        QVERIFY(!bench.player().isPlaying());
        switchTo(bench.session(), lessonNamed("pendulum"));
        QVERIFY(bench.player().isPlaying());
    }

    void aRunThatHasEndedIsFoundAsItWasLeft()
    {
        WindowDriver bench(oneLane("lander"));
        bench.seek(1000);
        const double end = bench.shown().clock;
        QVERIFY(bench.shown().ended);
        switchTo(bench.session(), firstLesson());
        switchTo(bench.session(), lessonNamed("lander"));
        QCOMPARE(bench.shown().clock, end);
        QVERIFY(bench.shown().ended);
    }

    void aGuidesSetUpIsNotUnsavedWork()
    {
        WindowDriver bench(openLesson(firstLesson()));
        tryOut(bench.session(), tried("euler", 0), 0);
        QVERIFY(bench.session().desk().unsaved().empty());
        bench.type("mass", "3");
        QCOMPARE(bench.session().desk().unsaved().size(), 1);
    }

    void withNoStopsAClickerGoesThroughThePresets()
    {
        WindowDriver bench(openLesson(firstLesson()));
        QVERIFY(bench.saveTo(folder_.filePath("mine.timestep")));
        bench.press(Qt::Key_PageDown);
        QVERIFY(bench.session().experiment() ==
                openPreset(firstLesson(), firstLesson().presets[1]).experiment);
        QVERIFY2(bench.session().work().file.path.isEmpty(), "Save would put the preset over the file");
    }

    void aPredictionIsSketchedAndThenRevealed()
    {
        WindowDriver bench(oneLane("euler"));
        bench.seek(3);
        conceal(bench.session(), 0);
        QVERIFY(bench.plot(0).strokes.empty());
        const Plot before = bench.plot(0);
        bench.drag(bench.find<GraphPanel>()->graphs()[0], {before.pixelX(1), before.pixelY(0.5)},
                   {before.pixelX(5), before.pixelY(0)});
        COMPARE_NEAR(bench.session().view().graphs[0].sketch.at(0).back().x, 5, 0.05);
        bench.press(Qt::Key_V);
        QVERIFY(bench.player().isPlaying() && bench.plot(0).strokes.size() == 3);
    }

    void droppedMeasurementsAreTunedAgainst()
    {
        QByteArray text = "t;x\n";
        for (int i = 0; i < 50; ++i) {
            text += QByteArray::fromStdString(fmt::format("{};{}\n", i / 10.0, std::cos(3 * i / 10.0)))
                        .replace('.', ',');
        }
        WindowDriver bench(oneLane("euler", {{"integrator", "adaptive"}}));
        bench.store.writeBytes(folder_.filePath("data.csv"), "\uFEFF" + text);
        QMimeData dropped;
        dropped.setUrls({QUrl::fromLocalFile(folder_.filePath("data.csv"))});
        QDragEnterEvent enter({}, Qt::CopyAction, &dropped, {}, {});
        QDropEvent drop({}, Qt::CopyAction, &dropped, {}, {});
        WindowDriver::onNextDialog([](QWidget* dialog) { qobject_cast<QDialog*>(dialog)->accept(); });
        QApplication::sendEvent(bench.find<GraphPanel>()->graphs()[0], &enter);
        QApplication::sendEvent(bench.window.findChild<GraphPanel*>()->graphs()[0], &drop);
        bench.finishDialogs();
        const auto misfit = [&] { return bench.shown().graphs[0][0].misfit.value(); };
        QVERIFY(misfit().count == 50 && misfit().rms > 0.5);
        bench.type("stiffness", "9");
        QVERIFY(misfit().count == 50 && misfit().rms < 1e-9);
    }

    void exportsOpenRightly()
    {
        Document document = oneLane("euler", {{"dt", 0.5}});
        document.experiment.lanes[0].name = "=1+1";
        WindowDriver bench(document);
        bench.seek(1);
        bench.window.exports().saveRowsTo(folder_.filePath("rows.csv"), true);
        bench.window.settle();
        QFile rows(folder_.filePath("rows.csv"));
        QVERIFY(rows.open(QFile::ReadOnly));
        VERIFY_CONTAINS(rows.readAll(), "\n'=1+1;0,5;0;-2;2;");
        const Picture picture{Picture::Of::Graphs, bench.player().snapshot()};
        for (const char* text : {"=1+1", "Position (m)", "Stiffness: 4\u00a0N/m", "<path"}) {
            VERIFY_CONTAINS(bytesOf(picture, "a.svg"), text);
        }
        bench.window.exports().copyPicture({Picture::Of::Scene, bench.player().snapshot()});
        QCOMPARE(QApplication::clipboard()->image().width(), 1800);
    }

    void unsavedWorkIsOfferedBackAfterACrash()
    {
        const QDir kept(folder_.filePath("kept"));
        {
            WindowDriver bench(oneLane("euler"));
            const Recovery recovery(bench.session(), bench.store, kept.path(), 0);
            bench.type("stiffness", "7");
            const auto copy = [&] {
                return kept.filePath(kept.entryList(QDir::Dirs | QDir::NoDotAndDotDot).value(0) +
                                     "/euler.timestep");
            };
            QTRY_VERIFY(QFile::exists(copy()));
            QVERIFY(QDir().mkpath(folder_.filePath("left/over")) &&
                    QFile::copy(copy(), folder_.filePath("left/over/euler.timestep")));
        }
        QVERIFY2(kept.isEmpty(), "an orderly end leaves nothing");
        WindowDriver bench(oneLane("orbit"));
        Recovery recovery(bench.session(), bench.store, folder_.filePath("left"));
        WindowDriver::onNextDialog([](QWidget* dialog) { QTest::keyClick(dialog, Qt::Key_Return); });
        recovery.offer(&bench.window);
        bench.finishDialogs();
        QVERIFY(bench.session().presentValues().number("stiffness") == 7 && bench.window.isWindowModified());
    }

    void aHandleIsDraggedByKeyboard()
    {
        WindowDriver bench(oneLane("euler"));
        for (const Qt::Key key : {Qt::Key_H, Qt::Key_G, Qt::Key_Right, Qt::Key_Right, Qt::Key_G}) {
            bench.press(key, key == Qt::Key_Right ? Qt::ShiftModifier : Qt::NoModifier);
        }
        QVERIFY(bench.value("x") > 1.05);
        VERIFY_CONTAINS(bench.find<SceneView>()->accessibleDescription(), "Position 1.");
    }

    void everyControlHasAName()
    {
        WindowDriver bench(oneLane("euler"));
        for (const LessonSpec& lesson : catalogue()) {
            switchTo(bench.session(), lesson);
            bench.player().pause();
            bench.window.settle();
            for (QWidget* widget : bench.window.findChildren<QWidget*>()) {
                const auto* button = qobject_cast<QAbstractButton*>(widget);
                const bool isNamed =
                    !widget->accessibleName().isEmpty() || (button != nullptr && !button->text().isEmpty());
                QVERIFY2(!widget->isVisible() || (widget->focusPolicy() & Qt::TabFocus) == 0 || isNamed,
                         widget->metaObject()->className());
            }
        }
    }

    void aMistakeAndTheKeysSurviveAChangeOfLesson()
    {
        WindowDriver bench(oneLane("orbit", {{"integrator", "custom"}}));
        auto* editor = bench.find<QPlainTextEdit>();
        editor->setFocus();
        editor->setPlainText("x = x + (v");
        switchTo(bench.session(), lessonNamed("pendulum"));
        bench.window.settle();
        QTRY_VERIFY(qobject_cast<SceneView*>(QApplication::focusWidget()) != nullptr);
        switchTo(bench.session(), lessonNamed("orbit"));
        bench.window.settle();
        QCOMPARE(bench.find<QPlainTextEdit>()->toPlainText(), "x = x + (v");
    }

    void aDragEndsWithItsLesson()
    {
        WindowDriver bench(oneLane("euler"));
        auto* scene = bench.find<SceneView>();
        scene->pointAtNextHandle();
        scene->holdOrLetGo();
        QVERIFY(!bench.session().experiment().inputs.empty());
        switchTo(bench.session(), lessonNamed("orbit"));
        scene->nudgePointer({10, 0});
        scene->holdOrLetGo();
        QVERIFY(bench.session().experiment() == openLesson(lessonNamed("orbit")).experiment);
    }

    void aHarderHitIsLouder()
    {
        const auto loudest = [](double impulse) {
            ImpactMixer mixer;
            mixer.add({.impulse = impulse, .speed = 3, .restitution = 0.5});
            return std::ranges::max(mixer.take(ImpactMixer::rate));
        };
        QVERIFY(loudest(10) > 2 * loudest(1) && loudest(1) > 500);
    }

    void aLanesNameIsOnlyText()
    {
        Document document = openLesson(lessonNamed("euler"));
        document.experiment.lanes[0].name = "R&D\x01\x1b";
        WindowDriver bench(document);
        bench.seek(1);
        for (const auto what : {Picture::Of::Graphs, Picture::Of::Scene}) {
            QXmlStreamReader reader(bytesOf({what, bench.player().snapshot()}, "a.svg"));
            reader.readNextStartElement();
            VERIFY_CONTAINS(reader.readElementText(QXmlStreamReader::IncludeChildElements), "R&D");
            QVERIFY2(!reader.hasError(), qPrintable(reader.errorString()));
        }
        for (const QAbstractButton* button : bench.window.findChildren<QAbstractButton*>()) {
            QVERIFY(!button->text().contains("R&D") || button->shortcut().isEmpty());
        }
    }
};

TIMESTEP_SUITE(ClassroomTest)

} // namespace timestep

#include "classroom_test.moc"
