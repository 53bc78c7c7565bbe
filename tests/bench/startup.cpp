#include "tests/bench/measure.h"

#include "app/files/disk_store.h"
#include "engine/sim/setup.h"
#include "lessons/catalogue.h"
#include "tests/bench/first_paint.h"
#include "ui/main_window.h"

#include <QProcess>
#include <fmt/core.h>

namespace timestep {

int startAndQuit()
{
    const DiskStore store;
    MainWindow window(catalogue(), store, openLesson(firstLesson()));
    window.show();
    const FirstPaint quit([&] { return window.session().player().snapshot() != nullptr; });
    return QApplication::exec();
}

void benchStartUp()
{
    const auto launch = [](const QString& program, double& megabytes) {
        return [program, &megabytes] {
            QProcess process;
            process.start(program, {"--start-and-quit"});
            process.waitForFinished();
            megabytes = process.readAllStandardOutput().trimmed().toDouble() / 1000;
        };
    };
    double ours = 0;
    double peer = 0;
    printCost("Launch to a drawn lesson",
              sideBySide(launch(QApplication::applicationFilePath(), ours),
                         launch(TIMESTEP_EMPTY_WINDOW, peer), 21),
              "≤ 1.5× (1.2×)");
    printRow("Resident memory then", fmt::format("{:.0f} MB", ours), fmt::format("{:.0f} MB", peer),
             fmt::format("{:.2f}× the cost", ours / peer), "≤ 1.5× (1.2×)");
}

} // namespace timestep
