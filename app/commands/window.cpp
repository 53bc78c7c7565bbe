// The two commands that build the window: one shows it, and one photographs it.

#include "app/commands/commands.h"

#include "app/files/disk_store.h"
#include "app/files/output.h"
#include "engine/text/text.h"
#include "lessons/catalogue.h"
#include "ui/main_window.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QBuffer>
#include <QRegularExpression>

namespace timestep {
namespace {

/// Qt is given none of our arguments, so that it acts on none of them.
std::unique_ptr<QApplication> startQt()
{
    static int count = 1;
    static std::string name = "timestep";
    static std::array<char*, 2> words{name.data(), nullptr};
    auto application = std::make_unique<QApplication>(count, words.data());
    QApplication::setOrganizationName(QStringLiteral("timestep"));
    QApplication::setApplicationVersion(QStringLiteral(TIMESTEP_VERSION));
    return application;
}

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
    const auto application = startQt();
    applyTheme(savedThemeIsDark());
    const DiskStore store;
    // Save must not put a variation given on the command line over the file that it came from.
    const bool isTheFile =
        !arguments.file().isEmpty() && store.read(arguments.file()).experiment == document.experiment;
    MainWindow window(catalogue(), store, document, isTheFile ? arguments.file() : QString());
    window.show();
    if (document.time == 0) {
        window.session().player().play();
    }
    return QApplication::exec();
}

int takeScreenshot(const Arguments& arguments)
{
    Document document = arguments.document();
    const double usualTime = arguments.file().isEmpty() ? 0.65 * document.span() : document.time;
    document.time = arguments.number("time", {.unit = "s", .limits = {0, 1e9}}).value_or(usualTime);
    const QSize size = readSize(arguments.text("size").value_or("1600x900"));
    const bool dark = arguments.choice("theme", {"light", "dark"}) == "dark";
    const QString path = arguments.outputPath();
    if (!path.endsWith(u".png", Qt::CaseInsensitive)) {
        throw Refusal(tr("screenshot needs --output FILE.png"));
    }

    qputenv("QT_QPA_PLATFORM", "offscreen");
    const auto application = startQt();
    applyTheme(dark);
    const DiskStore store;
    MainWindow window(catalogue(), store, document);
    window.resize(size);
    window.show();
    window.settle();

    QBuffer png;
    window.grab().save(&png, "PNG");
    Output output(path);
    output.write(std::string_view(png.data().constData(), png.data().size()));
    output.finish();
    return 0;
}

} // namespace timestep
