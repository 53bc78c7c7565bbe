// The two commands that build the window: one shows it, and one photographs it.

#include "app/commands/commands.h"

#include "app/commands/qt_start.h"
#include "app/commands/termination.h"
#include "app/files/disk_store.h"
#include "app/files/output.h"
#include "lessons/catalogue.h"
#include "ui/files/recovery.h"
#include "ui/lecture/presenting.h"
#include "ui/main_window.h"
#include "ui/theme/theme.h"
#include "workbench/text/names.h"
#include "workbench/text/text.h"

#include <QApplication>
#include <QBuffer>
#include <QRegularExpression>
#include <QStandardPaths>

namespace timestep {
namespace {

QSize readSize(const std::string& text)
{
    const auto match = QRegularExpression(QStringLiteral(R"(^\s*(\d{1,6})\s*[xX×]\s*(\d{1,6})\s*$)"))
                           .match(QString::fromStdString(text));
    const QSize size(match.captured(1).toInt(), match.captured(2).toInt());
    const QSize least = MainWindow::smallestSize;
    const QSize most(7680, 4320);
    if (size.expandedTo(least).boundedTo(most) != size) {
        throw Refusal(tr("--size: {} should be WIDTHxHEIGHT, from {}x{} to {}x{}", quote(text), least.width(),
                         least.height(), most.width(), most.height()));
    }
    return size;
}

} // namespace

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
    MainWindow window(catalogue(), store, document, arguments.opened());
    Recovery recovery(window.session(), store,
                      QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) +
                          "/timestep/recovery");
    onTermination(recovery, [&] {
        recovery.bequeath();
        QApplication::exit();
    });
    window.show();
    if (arguments.presents() && !arguments.text("stop")) {
        beginLecture(window.session());
    }
    window.setPresenting(arguments.presents());
    if (document.time == 0 && window.session().stops().empty() &&
        std::ranges::none_of(document.view.graphs, &GraphSpec::concealed)) {
        window.session().player().play();
    }
    QTimer::singleShot(0, &recovery, [&] { recovery.offer(&window); });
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
    const QSize size = readSize(arguments.text("size").value_or("1600x900"));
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
