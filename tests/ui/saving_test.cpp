#include "engine/sim/edits.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"
#include "tests/support/workbench.h"

#include <QAbstractButton>
#include <QFileDialog>
#include <QLineEdit>
#include <QListView>
#include <QMessageBox>
#include <QTemporaryDir>

namespace timestep {

class SavingTest : public QObject {
    Q_OBJECT

    /// Edits, saves and opens at random. Each edit gives `dt` a larger value, which marks that version. A
    /// piece of work is a series of versions that starts from a preset or a stop.
    class Author : public Workbench {
    public:
        explicit Author(int seed) : Workbench(openLesson(lessonNamed("euler"))), dice_(seed)
        {
            connect(&answerer_, &QTimer::timeout, [this] { answer(QApplication::activeModalWidget()); });
            answerer_.start(1);
        }

        void act()
        {
            const std::size_t kind = dice_.below(10);
            const std::vector<Shared<Stop>>& stops = session().lecture().stops;
            if (kind < 3) {
                edit();
            } else if (kind == 3) {
                session().switchTo(lessonNamed(dice_.below(2) == 0 ? "euler" : "pendulum"));
            } else if (kind == 4) {
                session().changeStops({}, {}, {Stop{.document = session().document()}, stops.size()});
            } else if (kind == 5) {
                stops.empty() ? session().loadPreset(0) : session().goToStop(dice_.below(stops.size()));
                inHand_.erase(&session().lesson());
            } else if (kind == 6 && fileCount_ > 0) {
                QVERIFY(window.files().openFile(pathOf(dice_.below(fileCount_))));
                inHand_.insert(&session().lesson());
            } else {
                QVERIFY(dice_.below(5) == 0 ? window.files().saveAs() : window.files().save());
                promised_.insert(versionOf(session().document()));
            }
        }

        /// Whether every version that was saved is still in some file, or a later one of the same work is.
        bool hasLostNothing()
        {
            std::map<double, double> latest;
            const auto note = [&](const Document& document) {
                double& ofItsWork = latest[workOf_[versionOf(document)]];
                ofItsWork = std::max(ofItsWork, versionOf(document));
            };
            for (std::size_t file = 0; file < fileCount_; ++file) {
                const Document document = store.read(pathOf(file));
                note(document);
                for (const Stop& stop : document.stops ? *document.stops : std::vector<Stop>()) {
                    note(stop.document);
                }
            }
            return std::ranges::all_of(promised_, [&](double version) {
                return workOf_[version] == 0 || latest[workOf_[version]] >= version;
            });
        }

    private:
        static double versionOf(const Document& document)
        {
            return document.experiment.parameters.number("dt");
        }
        QString pathOf(std::size_t file) const
        {
            return folder_.filePath(QString::number(file) + ".timestep");
        }

        void edit()
        {
            const double before = workOf_[versionOf(session().document())];
            newest_ += 1e-5;
            workOf_[newest_] = inHand_.insert(&session().lesson()).second || before == 0 ? newest_ : before;
            session().edit({}, [&](Document& document) { setShared(document, {{"dt", newest_}}); });
        }

        void answer(QWidget* dialog)
        {
            if (auto* chooser = qobject_cast<QFileDialog*>(dialog)) {
                chooser->findChild<QListView*>("listView")->clearSelection();
                chooser->findChild<QLineEdit*>()->setText(pathOf(fileCount_++));
                static_cast<QDialog*>(chooser)->accept();
            } else if (const auto* question = qobject_cast<QMessageBox*>(dialog)) {
                question->button(dice_.below(2) == 0 ? QMessageBox::Save : QMessageBox::Discard)->click();
            }
        }

        Dice dice_;
        QTemporaryDir folder_;
        QTimer answerer_;
        std::size_t fileCount_ = 0;
        double newest_ = 0.03;
        std::map<double, double> workOf_; ///< each version's first, or 0 for a preset
        std::set<const LessonSpec*> inHand_;
        std::set<double> promised_;
    };

private slots:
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
