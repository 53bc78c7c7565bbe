#include "tests/bench/measure.h"

#include "ui/theme/theme.h"

#include <QApplication>

int main(int argc, char** argv)
{
    using namespace timestep;
    const QApplication application(argc, argv);
    applyTheme(false);
    const QString wanted = QApplication::arguments().value(1);
    printRow("Work", "Timestep", "Peer", "Ratio", "Target (goal)");
    printRow("---", "---", "---", "---", "---");
    const std::vector<std::pair<QString, Job>> groups{
        {"long-runs", benchLongRuns}, {"graphs", benchGraphs},
        {"history", benchHistory},    {"integrators", benchIntegrators},
        {"start-up", benchStartUp},   {"chain", benchChain},
        {"cloth", benchCloth},        {"folds", benchFolds},
        {"heap", benchHeap},          {"rigid", benchRigid},
        {"joints", benchJoints},      {"exact", benchExact},
        {"studies", benchStudies},    {"frames", benchFrames},
        {"drags", benchDrags},        {"chores", benchChores}};
    for (const auto& [name, run] : groups) {
        if (name.contains(wanted)) {
            run();
        }
    }
    return 0;
}
