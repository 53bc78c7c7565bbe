#include "tests/support/runs.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/files/recovery.h"

#include <QAbstractButton>
#include <QLineEdit>
#include <QListView>
#include <QMessageBox>
#include <QTemporaryDir>

namespace timestep {

/// Other windows, other computers and logging out.
class LostWorkTest : public QObject {
    Q_OBJECT

    static void pressInNextQuestion(
        const QString& text, const std::function<void()>& then = [] {})
    {
        WindowDriver::onNextDialog([text, then](QWidget* dialog) {
            then();
            for (QAbstractButton* button : dialog->findChildren<QAbstractButton*>()) {
                if (button->text().remove(u'&') == text) {
                    button->click();
                    return;
                }
            }
            dialog->close();
            QFAIL(qPrintable("nothing offered " + text));
        });
    }

    static void typeInNextDialog(
        const QString& path, const std::function<void()>& then = [] {})
    {
        WindowDriver::onNextDialog([path, then](QWidget* dialog) {
            then();
            dialog->findChild<QListView*>("listView")->clearSelection(); // as typing would
            dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path);
            QMetaObject::invokeMethod(dialog, "accept");
        });
    }

    static double stiffnessIn(const QString& path)
    {
        return DiskStore().read(path).lecture.opening().experiment.parameters.number("stiffness");
    }

    /// Whether anything was offered. If so, it is restored.
    static bool restores(WindowDriver& bench, const QString& folder)
    {
        bool wasOffered = false;
        QTimer answerer;
        connect(&answerer, &QTimer::timeout, [&] {
            if (QWidget* dialog = QApplication::activeModalWidget()) {
                wasOffered = true;
                QTest::keyClick(dialog, Qt::Key_Return);
            }
        });
        QTest::qWait(20); // so that every lock has some age
        answerer.start(1);
        Recovery recovery(bench.session(), bench.store, folder);
        recovery.offer(&bench.window);
        bench.finishDialogs();
        return wasOffered;
    }

private slots:
    void saveAsksBeforeItOverwritesAnotherWindowsChanges()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("shared.timestep");
        WindowDriver mine(oneLane("euler"));
        QVERIFY(mine.saveTo(path));
        mine.type("stiffness", "5");
        QVERIFY2(mine.save(), "its own saves raise no question");
        mine.type("stiffness", "6");
        mine.store.write(path, oneLane("euler", {{"stiffness", 9.0}}));

        pressInNextQuestion("Cancel");
        QVERIFY(!mine.save() && mine.window.isWindowModified());
        QCOMPARE(stiffnessIn(path), 9);
        pressInNextQuestion("Save over it");
        QVERIFY(mine.save());
        QCOMPARE(stiffnessIn(path), 6);

        mine.store.write(path, oneLane("euler", {{"stiffness", 8.0}}));
        pressInNextQuestion("Save as…", [&] { typeInNextDialog(folder.filePath("mine")); });
        QVERIFY(mine.save());
        QVERIFY(stiffnessIn(path) == 8 && stiffnessIn(folder.filePath("mine.timestep")) == 6);
    }

    void aNameWithADotStillGetsItsSuffix()
    {
        const QTemporaryDir folder;
        WindowDriver bench(oneLane("euler"));
        typeInNextDialog(folder.filePath("Week 3.1"));
        QVERIFY(bench.saveAs());
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files), {"Week 3.1.timestep"});

        bench.type("stiffness", "7");
        typeInNextDialog(folder.filePath("Week 3.1"),
                         [] { pressInNextQuestion("No", [] { pressInNextQuestion("Cancel"); }); });
        QVERIFY2(!bench.saveAs(), "the name with its suffix is asked about too");
        QCOMPARE(stiffnessIn(folder.filePath("Week 3.1.timestep")), 4);
    }

    void theLastEditOutlivesALogout()
    {
        const QTemporaryDir folder;
        {
            WindowDriver bench(oneLane("euler"));
            Recovery recovery(bench.session(), bench.store, folder.path(), 1000);
            bench.type("stiffness", "7");
            recovery.bequeath();
        }
        WindowDriver bench(oneLane("orbit"));
        QVERIFY(restores(bench, folder.path()));
        QCOMPARE(bench.session().presentValues().number("stiffness"), 7);
    }

    void aCrashOnAnotherComputerIsOfferedBack()
    {
        const QTemporaryDir folder;
        QVERIFY(QDir(folder.path()).mkdir("left"));
        DiskStore().write(folder.filePath("left/euler.timestep"), oneLane("euler", {{"stiffness", 7.0}}));
        DiskStore().writeBytes(folder.filePath("left.lock"),
                               "1\ntimestep\nanother-computer\n0123456789abcdef\nboot\n");
        WindowDriver bench(oneLane("orbit"));
        QVERIFY(restores(bench, folder.path()));
        QCOMPARE(bench.session().presentValues().number("stiffness"), 7);
    }

    void aWindowThatIsStillOpenKeepsItsWorkToItself()
    {
        const QTemporaryDir folder;
        WindowDriver first(oneLane("euler"));
        Recovery recovery(first.session(), first.store, folder.path());
        first.type("stiffness", "7");
        recovery.keepNow();
        WindowDriver second(oneLane("orbit"));
        QVERIFY(!QDir(folder.path()).isEmpty() && !restores(second, folder.path()));
    }
};

TIMESTEP_SUITE(LostWorkTest)

} // namespace timestep

#include "lost_work_test.moc"
