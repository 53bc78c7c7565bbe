// The program inside a web page. `packaging/browser/page.js` is the other half.

#include "app/commands/commands.h"
#include "app/commands/qt_start.h"
#include "app/commands/started_window.h"
#include "app/files/disk_store.h"
#include "app/files/output.h"
#include "lessons/catalogue.h"
#include "ui/platform/browser/page.h"
#include "ui/scene/scene_view.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/theme.h"
#include "workbench/document/setup.h"

#include <QAction>
#include <QBackingStore>
#include <emscripten/bind.h>

namespace timestep {

namespace {

class Download : public Output {
public:
    explicit Download(const QString& path) : Output(path), name_(path.toStdString()) {}

    void finish() override
    {
        Output::finish();
        page().call<void>("download", name_);
    }

private:
    std::string name_;
};

/// Its disk is in memory, so the user's own files are downloaded too.
class BrowserStore : public DiskStore {
public:
    std::unique_ptr<FileWriter> create(const QString& path) const override
    {
        return path.startsWith(u"/files/") ? std::make_unique<Download>(path) : DiskStore::create(path);
    }
};

/// Qt gives each window a see-through image, which it paints on far more slowly. The same bytes serve as an
/// opaque one.
class OpaqueBacking : public QObject {
public:
    explicit OpaqueBacking(QWidget& window) : QObject(&window), window_(window)
    {
        window.installEventFilter(this);
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        auto* image = event->type() == QEvent::UpdateRequest
                          ? dynamic_cast<QImage*>(window_.backingStore()->paintDevice())
                          : nullptr;
        if (image != nullptr && image->format() == QImage::Format_RGBA8888) {
            *image = image->convertToFormat(QImage::Format_RGBX8888);
        }
        return false;
    }

private:
    QWidget& window_;
};

StartedWindow* started = nullptr; // it lives as long as the page

/// Takes what the desktop's command line would. A mistake in that is shown over the first lesson.
void showWindow(const emscripten::val& words, const std::string& failure)
{
    const QApplication* application = startQt(true).release();
    page().call<void>("setTyping", false);
    QObject::connect(
        application, &QApplication::focusChanged, [](const QWidget* /*old*/, const QWidget* now) {
            page().call<void>("setTyping", now != nullptr && now->testAttribute(Qt::WA_InputMethodEnabled));
        });
    applyTheme(savedThemeIsDark());
    QString complaint = qt(failure);
    StartedWindow::Start start{openLesson(firstLesson())};
    try {
        QStringList all;
        std::ranges::transform(emscripten::vecFromJSArray<std::string>(words), std::back_inserter(all),
                               QString::fromStdString);
        const Arguments arguments(all, {"stop", "preset", "set", "compare", "present"}, 1);
        start = {arguments.document(), arguments.opened(), arguments.presents(),
                 arguments.text("stop").has_value()};
    } catch (const Refusal& refusal) {
        complaint = QString::fromUtf8(refusal.what());
    }
    started = new StartedWindow(*new BrowserStore, start, "/recovery");
    MainWindow& window = started->window;
    if (qEnvironmentVariableIsEmpty("QT_SCALE_FACTOR")) { // with one, Qt hands out only an alias of the image
        new OpaqueBacking(window);
    }
    window.findChild<QAction*>("quit")->setVisible(false);
    QObject::connect(&window, &QWidget::windowTitleChanged,
                     [](const QString& title) { page().call<void>("setTitle", title.toStdString()); });
    emit window.windowTitleChanged(window.windowTitle());
    QTimer::singleShot(0, window.findChild<SceneView*>(), qOverload<>(&QWidget::setFocus));
    if (!complaint.isEmpty()) {
        warn(&window, MainWindow::tr("The link was not opened.") + "\n\n" + complaint);
    }
}

void takeFile(const std::string& path)
{
    started->window.takeFile(qt(path));
}

void keepWork()
{
    started->recovery.keepNow();
}

EMSCRIPTEN_BINDINGS(program)
{
    emscripten::function("showWindow", &showWindow);
    emscripten::function("takeFile", &takeFile);
    emscripten::function("keepWork", &keepWork);
}

} // namespace

} // namespace timestep

/// The page calls `showWindow` and not this, which is for the commands that need no window.
int main(int argc, char** argv)
{
    return timestep::runProgram(argc, argv, timestep::report);
}
