#include "tests/support/suite.h"

#include "lessons/catalogue.h"
#include "tests/support/monkey.h"
#include "workbench/document/experiment_file.h"

namespace timestep {

class MonkeyTest : public QObject {
    Q_OBJECT

private slots:
    /// TIMESTEP_MONKEY is the number of actions, and TIMESTEP_SEED the seed.
    void nothingCrashesHangsOrCannotBeSaved()
    {
        Dice dice(qEnvironmentVariableIntValue("TIMESTEP_SEED"));
        std::optional<Monkey> current;
        for (int left = std::max(600, qEnvironmentVariableIntValue("TIMESTEP_MONKEY")); left > 0; --left) {
            if (current && left % 300 == 0) {
                current->beginAStudy();
                current.reset();
            }
            Monkey& monkey = current ? *current
                                     : current.emplace(dice, dice.below(2) == 0 ? MainWindow::smallestSize
                                                                                : QSize(1280, 720));
            monkey.act();
            if (left % 25 == 0) {
                const Document document = monkey.session().document();
                const std::string saved = writeExperiment(document);
                Document reread;
                QCOMPARE(refusalOf([&] { reread = readExperiment(saved, catalogue()).opening(); }), "");
                QVERIFY2(reread.experiment == document.experiment && reread.view == document.view,
                         saved.substr(0, 3000).c_str());
            }
        }
    }
};

TIMESTEP_SUITE(MonkeyTest)

} // namespace timestep

#include "monkey_test.moc"
