// The two commands that build the window: one shows it, and one photographs it.

#include "app/commands/commands.h"

#include "app/commands/qt_start.h"
#include "app/commands/started_window.h"
#include "app/commands/termination.h"
#include "app/files/disk_store.h"
#include "app/files/output.h"
#include "lessons/catalogue.h"
#include "ui/lecture/presenting.h"
#include "ui/main_window.h"
#include "ui/theme/theme.h"
#include "workbench/text/names.h"
#include "workbench/text/text.h"

#include <QApplication>
#include <QBuffer>
#include <QStandardPaths>

namespace timestep {
int openWindow(const Arguments& arguments)
{
    const Document document = arguments.document();
#ifdef Q_OS_LINUX
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                            qEnvironmentVariableIsEmpty)) {
        throw std::runtime_error(
            tr("there is no display for the window; run and screenshot work without one"));
    }
#endif
    const auto application = startQt(true);
    applyTheme(savedThemeIsDark());
    const DiskStore store;
    StartedWindow started(
        store, {document, arguments.opened(), arguments.presents(), arguments.text("stop").has_value()},
        QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/timestep/recovery");
    onTermination(started.recovery, [&] {
        started.recovery.bequeath();
        QApplication::exit();
    });
    return QApplication::exec();
}

int takeScreenshot(const Arguments& arguments)
{
    Document document = arguments.document();
    const double usualTime = arguments.file().isEmpty() ? 0.65 * document.span() : document.time;
    document.time = arguments.number("time", {.unit = "s", .limits = {0, 1e9}}).value_or(usualTime);
    if (const auto study = arguments.text("study")) {
        document.view.study =
            static_cast<Study>(findName(*study, {studyKeys.begin(), studyKeys.end()}, tr("study")));
    }
    const auto tab = static_cast<int>(findName(arguments.text("tab").value_or("controls"),
                                               {"controls", "guide", "step", "stops"}, tr("tab")));
    const QSize size =
        arguments.size(MainWindow::smallestSize, PictureFormat::largest).value_or(QSize(1600, 900));
    const bool dark = arguments.choice("theme", {"light", "dark"}) == "dark";
    const QString path = arguments.outputPath();
    if (!path.endsWith(u".png", Qt::CaseInsensitive)) {
        throw Refusal(tr("screenshot needs --output FILE.png"));
    }

    const auto application = startQt(false);
    applyTheme(dark);
    const DiskStore store;
    std::optional<OpenedFile> file = arguments.opened();
    if (file && file->lecture.opening().experiment == document.experiment) {
        file->lecture.stops[file->lecture.opensAt].document = document;
    }
    MainWindow window(catalogue(), store, document, file);
    window.showTab(tab);
    window.show();
    if (arguments.presents() && !arguments.text("stop") && !arguments.text("time")) {
        beginLecture(window.session());
    }
    window.setPresenting(arguments.presents(), false);
    window.resize(size);
    window.settle();

    QBuffer png;
    window.grab().save(&png, "PNG");
    store.writeBytes(path, png.data());
    return 0;
}

} // namespace timestep
