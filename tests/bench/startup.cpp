#include "tests/bench/measure.h"

#include <QProcess>
#include <fmt/format.h>

namespace timestep {

void benchStartUp()
{
    const auto launch = [](const QString& program, double& megabytes) {
        return [program, &megabytes] {
            QProcess process;
            process.start(program, {});
            process.waitForFinished();
            megabytes = process.readAllStandardOutput().trimmed().toDouble() / 1000;
        };
    };
    double ours = 0;
    double peer = 0;
    printCost("Launch to a drawn lesson",
              sideBySide(launch(TIMESTEP_REAL_WINDOW, ours), launch(TIMESTEP_EMPTY_WINDOW, peer), 21),
              "≤ 1.5× (1.2×)");
    printRow("Resident memory then", fmt::format("{:.0f} MB", ours), fmt::format("{:.0f} MB", peer),
             fmt::format("{:.2f}× the cost", ours / peer), "≤ 1.5× (1.2×)");
}

} // namespace timestep
