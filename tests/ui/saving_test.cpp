#include "tests/support/runs.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/lecture/stop_edits.h"
#include "ui/model/navigation.h"
#include "workbench/document/edits.h"

#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QListView>
#include <QMessageBox>
#include <QPushButton>
#include <QTemporaryDir>

namespace timestep {

class SavingTest : public QObject {
    Q_OBJECT

    static double massOf(const Document& document)
    {
        return document.experiment.parametersAt(document.time).number("mass");
    }

    static void setMass(Session& session, double mass)
    {
        session.edit({}, [&](Document& document) { setShared(document, {{"mass", mass}}); });
    }

    static Lecture threeStops()
    {
        Lecture lecture;
        for (const char* lesson : {"euler", "euler", "spring"}) {
            lecture.stops.push_back({{lesson}, oneLane(lesson)});
        }
        return lecture;
    }

    /// Edits, moves about, saves and opens at random. Each edit gives the mass a larger value, which marks
    /// that version. A piece of work is a series of versions.
    class Author : public WindowDriver {
    public:
        explicit Author(int seed) : WindowDriver(openLesson(lessonNamed("euler"))), dice_(seed)
        {
            connect(&answerer_, &QTimer::timeout, [this] { answer(QApplication::activeModalWidget()); });
            answerer_.start(1);
        }

        void act()
        {
            const std::size_t kind = dice_.below(11);
            if (kind < 3) {
                newest_ += 1;
                parentOf_[newest_] = massOf(session().document());
                setMass(session(), newest_);
            } else if (kind == 3) {
                switchTo(session(), lessonNamed(dice_.below(2) == 0 ? "euler" : "spring"));
            } else if (kind == 4) {
                addStop(session(), {"stop", {}});
            } else if (kind == 5) {
                goToStop(session(), dice_.below(session().stops().all.size()));
            } else if (kind == 6) {
                loadPreset(session(), 0);
            } else if (kind == 7 && fileCount_ > 0) {
                QVERIFY(openFile(pathOf(dice_.below(fileCount_))));
            } else {
                QVERIFY(save());
                promised_.insert(massOf(session().document()));
                for (const LiveStop& stop : session().stops().all) {
                    promised_.insert(massOf(stop.work->document));
                }
            }
        }

        /// Whether every version that was saved is still in some file, or one that was made from it is.
        bool hasLostNothing()
        {
            std::set<double> kept{1};
            for (std::size_t file = 0; file < fileCount_; ++file) {
                for (const Stop& stop : store.read(pathOf(file)).lecture.stops) {
                    for (double version = massOf(stop.document); kept.insert(version).second;) {
                        version = parentOf_.at(version);
                    }
                }
            }
            return std::ranges::includes(kept, promised_);
        }

    private:
        QString pathOf(std::size_t file) const
        {
            return folder_.filePath(QString::number(file) + ".timestep");
        }

        void answer(QWidget* dialog)
        {
            if (auto* chooser = qobject_cast<QFileDialog*>(dialog)) {
                chooser->findChild<QListView*>("listView")->clearSelection();
                chooser->findChild<QLineEdit*>()->setText(pathOf(fileCount_++));
                static_cast<QDialog*>(chooser)->accept();
            } else if (const auto* question = qobject_cast<QMessageBox*>(dialog)) {
                std::vector<QAbstractButton*> choices;
                std::ranges::copy_if(question->buttons(), std::back_inserter(choices),
                                     [](const QAbstractButton* button) {
                                         return !button->text().contains(
                                             QRegularExpression("Cancel|Leave it out|Save over it"));
                                     });
                choices[dice_.below(choices.size())]->click();
            }
        }

        Dice dice_;
        QTemporaryDir folder_;
        QTimer answerer_;
        std::size_t fileCount_ = 0;
        double newest_ = 1;
        std::map<double, double> parentOf_;
        std::set<double> promised_;
    };

    QTemporaryDir folder_;

private slots:
    void eachStopIsLiveAndSaveWritesThemAll()
    {
        const QString path = folder_.filePath("week.timestep");
        WindowDriver bench(oneLane("pong"));
        Session& session = bench.session();
        bench.store.write(path, threeStops());
        QVERIFY(bench.openFile(path));
        bench.press(Qt::Key_PageDown);
        setMass(session, 2);
        bench.press(Qt::Key_PageDown);
        setMass(session, 3);
        bench.press(Qt::Key_PageUp);
        QCOMPARE(massOf(session.document()), 2);
        session.undoGroup().undo();
        QCOMPARE(massOf(session.document()), 1);
        session.undoGroup().redo();

        QVERIFY(bench.window.isWindowModified() && bench.save() && !bench.window.isWindowModified());
        const Lecture saved = bench.store.read(path).lecture;
        QVERIFY(saved.stops.size() == 3 && saved.opensAt == 1);
        QVERIFY(massOf(saved.stops[0].document) == 1 && massOf(saved.stops[1].document) == 2 &&
                massOf(saved.stops[2].document) == 3);

        setMass(session, 9);
        revert(session);
        QVERIFY(massOf(session.document()) == 2 && !session.isModified());
        session.undoGroup().undo();
        QCOMPARE(massOf(session.document()), 9);
    }

    void aDetourKeepsThePlaceAndChangesNoStop()
    {
        WindowDriver bench(oneLane("pong"));
        Session& session = bench.session();
        session.open({threeStops()});
        goToStop(session, 1);
        switchTo(session, lessonNamed("orbit"));
        switchTo(session, lessonNamed("euler"));
        QVERIFY(session.isAtStop() && session.stops().place == 1);

        loadPreset(session, 2);
        setMass(session, 5);
        QVERIFY(!session.isAtStop() && !session.stops().isModified());
        bench.press(Qt::Key_PageUp);
        QVERIFY(session.isAtStop() && session.stops().place == 1 && massOf(session.document()) == 1);
        switchTo(session, lessonNamed("orbit"));
        bench.press(Qt::Key_PageDown);
        QCOMPARE(session.stops().place, 2);
    }

    void removingAStopCanBeUndone()
    {
        WindowDriver bench(oneLane("pong"));
        Session& session = bench.session();
        session.open({threeStops()});
        setMass(session, 2);
        removeStop(session);
        QVERIFY(session.stops().all.size() == 2 && massOf(session.document()) == 1);
        session.undoGroup().undo();
        QVERIFY(session.stops().all.size() == 3 && session.stops().place == 0 &&
                massOf(session.document()) == 2);
        for (int i = 0; i < 3; ++i) {
            removeStop(session);
        }
        QVERIFY(session.stops().empty() && session.lesson().key == "spring");
    }

    void aRunThroughLeavesTheStopsAtTheirTimes()
    {
        WindowDriver bench(oneLane("pong"));
        bench.session().open({threeStops()});
        bench.press(Qt::Key_F5);
        bench.seek(5);
        bench.press(Qt::Key_PageDown);
        bench.press(Qt::Key_PageUp);
        QCOMPARE(bench.player().now(), 5);
        bench.press(Qt::Key_PageDown);
        bench.press(Qt::Key_Escape);
        QCOMPARE(bench.session().desk().savingOfStops().contents.stops[0].document.time, 0);
    }

    void noSaveTakesOtherWorkOutOfAFile()
    {
        for (int seed = 0; seed < std::max(12, qEnvironmentVariableIntValue("TIMESTEP_SHAKE")); ++seed) {
            Author author(seed);
            for (int action = 0; action < 60; ++action) {
                author.act();
                QVERIFY2(author.hasLostNothing(), fmt::format("seed {}, action {}", seed, action).c_str());
            }
        }
    }
};

TIMESTEP_SUITE(SavingTest)

} // namespace timestep

#include "saving_test.moc"
