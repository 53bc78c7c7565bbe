#include "ui/main_window.h"

#include "ui/controls/controls_panel.h"
#include "ui/controls/lane_bar.h"
#include "ui/controls/lesson_header.h"
#include "ui/controls/lesson_list.h"

#include "ui/controls/tool_bar.h"
#include "ui/graph/graph_panel.h"
#include "ui/guide/guide_view.h"
#include "ui/scene/event_table.h"
#include "ui/scene/scene_view.h"
#include "ui/theme/glyphs.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QCloseEvent>
#include <QFileInfo>
#include <QScreen>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>
#include <QVBoxLayout>

namespace timestep {
namespace {

QWidget* stacked(const std::vector<QWidget*>& parts, QWidget* stretching)
{
    auto* whole = new QWidget;
    auto* layout = new QVBoxLayout(whole);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    for (QWidget* part : parts) {
        layout->addWidget(part, part == stretching ? 1 : 0);
    }
    return whole;
}

QIcon programIcon()
{
    QPixmap pixmap(64, 64);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    drawIcon(painter, "timestep", pixmap.rect(), {});
    painter.end();
    return {pixmap};
}

} // namespace

MainWindow::MainWindow(const Catalogue& lessons, const DocumentStore& store, const Document& document,
                       const QString& path)
    : session_(document, path), files_(session_, store, this), lanes_(new LaneBar(session_)),
      scene_(new SceneView(session_)), lessons_(new LessonList(lessons, session_)), tabs_(new QTabBar)
{
    addFileMenu();
    addEditMenu();
    QAction* foldLessons = addViewMenu();
    const RunActions actions = addRunMenu();
    addHelpMenu();

    auto* columns = new QSplitter;
    columns->addWidget(lessons_);
    columns->addWidget(makeCentre(actions, foldLessons));
    columns->addWidget(makeSidePanel());
    columns->setChildrenCollapsible(false);
    columns->setStretchFactor(1, 1);
    columns->setSizes({20 * gap, 1, 40 * gap});
    setCentralWidget(columns);

    setWindowIcon(programIcon());
    setMinimumSize(smallestSize);
    resize(QSize(1600, 900).boundedTo(screen()->availableSize() - QSize(0, 4 * gap)));
    scene_->setFocus();
    // When a field lets the focus go, the keys are the scene's again.
    connect(
        qApp, &QApplication::focusChanged, this,
        [this] {
            if (isActiveWindow() && QApplication::focusWidget() == nullptr) {
                scene_->setFocus();
            }
        },
        Qt::QueuedConnection);
    connect(&session_, &Session::changed, this, &MainWindow::updateTitle);
    connect(&session_.undoGroup(), &QUndoGroup::cleanChanged, this, &MainWindow::updateTitle);
    updateTitle();
}

MainWindow::~MainWindow()
{
    // The widgets refer to the session, so they must go first.
    session_.undoGroup().disconnect(this);
    delete takeCentralWidget();
}

QWidget* MainWindow::makeCentre(const RunActions& actions, QAction* foldLessons)
{
    auto* rows = new QSplitter(Qt::Vertical);
    auto* beside = new QSplitter;
    beside->addWidget(scene_);
    beside->addWidget(new EventTable(session_, beside));
    beside->setStretchFactor(0, 1);
    beside->setChildrenCollapsible(false);
    rows->addWidget(beside);
    rows->addWidget(new GraphPanel(session_));
    rows->setChildrenCollapsible(false);
    auto divide = [this, rows, lesson = static_cast<const LessonSpec*>(nullptr)]() mutable {
        if (std::exchange(lesson, &session_.lesson()) != &session_.lesson()) {
            const int scene = static_cast<int>(10'000 * lesson->sceneShare);
            rows->setSizes({scene, 10'000 - scene});
        }
    };
    divide();
    connect(&session_, &Session::changed, rows, divide);

    QWidget* centre = stacked({new LessonHeader(session_, foldLessons), lanes_, new ToolBar(session_, this),
                               rows, new TransportBar(session_.player(), actions)},
                              rows);
    centre->setBackgroundRole(QPalette::Base);
    centre->setAutoFillBackground(true);
    return centre;
}

QWidget* MainWindow::makeSidePanel()
{
    tabs_->addTab(tr("Controls"));
    tabs_->addTab(tr("Guide"));
    tabs_->setExpanding(false);
    auto* pages = new QStackedWidget;
    pages->addWidget(new ControlsPanel(session_));
    connect(tabs_, &QTabBar::currentChanged, pages, [this, pages](int tab) {
        if (tab == pages->count()) { // laying out rich text would slow the start
            pages->addWidget(new GuideView(session_));
        }
        pages->setCurrentIndex(tab);
    });
    QWidget* panel = stacked({tabs_, pages}, pages);
    panel->setMinimumWidth(40 * gap);
    return panel;
}

void MainWindow::settle()
{
    // Layouts and the snapshot each ask for the other to be redone, until both hold still.
    for (int quietRounds = 0; quietRounds < 3;) {
        const bool settled = session_.player().isSettled();
        QApplication::processEvents(settled ? QEventLoop::AllEvents : QEventLoop::WaitForMoreEvents);
        quietRounds = settled ? quietRounds + 1 : 0;
    }
}

void MainWindow::updateTitle()
{
    const Work& work = session_.work();
    const QString name = work.path.isEmpty() ? qt(session_.lesson().title) : QFileInfo(work.path).fileName();
    setWindowTitle(tr("%1[*] – Timestep").arg(name));
    setWindowModified(work.isUnsaved());
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(files_.mayDiscard(session_.unsavedLessons()));
}

} // namespace timestep
