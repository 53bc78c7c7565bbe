#include "ui/main_window.h"

#include "ui/controls/controls_panel.h"
#include "ui/controls/lane_bar.h"
#include "ui/controls/lesson_header.h"
#include "ui/controls/lesson_list.h"
#include "ui/controls/parameter_list.h"
#include "ui/controls/tool_bar.h"
#include "ui/files/link.h"
#include "ui/guide/guide_view.h"
#include "ui/lab/step_view.h"
#include "ui/lab/study_panel.h"
#include "ui/lecture/presenting.h"
#include "ui/lecture/question_card.h"
#include "ui/lecture/stops_view.h"
#include "ui/scene/scene_view.h"
#include "ui/theme/glyphs.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"
#include "ui/workspace.h"

#include <QApplication>
#include <QCloseEvent>
#include <QFileInfo>
#include <QMenuBar>
#include <QMimeData>
#include <QResizeEvent>
#include <QScreen>
#include <QScrollArea>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>
#include <QVBoxLayout>

namespace timestep {
namespace {

constexpr int widthForList = 1500; // pixels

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

QWidget* scrolled(QWidget* content)
{
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setWidgetResizable(true);
    area->setWidget(content);
    return area;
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

MainWindow::MainWindow(const Catalogue& lessons, const Store& store, const Document& document,
                       const std::optional<OpenedFile>& file)
    : session_(document, file), files_(session_, store, busy_, this), exports_(session_, store, busy_, this),
      sounds_(session_.player()), lanes_(new LaneBar(session_, false)), scene_(new SceneView(session_)),
      lessons_(new LessonList(lessons, session_)), tabs_(new QTabBar),
      studies_(new StudyPanel(session_, exports_)), workspace_(new Workspace(session_, scene_, studies_))
{
    addFileMenu();
    addEditMenu();
    addViewMenu();
    const RunActions actions = addRunMenu();
    addLectureMenu();
    addHelpMenu();
    // Shortcuts must work with the menu bar hidden.
    for (const QAction* menu : menuBar()->actions()) {
        addActions(menu->menu()->actions());
    }
    setAcceptDrops(true);

    auto* columns = new QSplitter;
    columns->addWidget(lessons_);
    columns->addWidget(makeCentre(lessons, actions));
    columns->addWidget(sidePanel_ = makeSidePanel());
    notPresented_.insert(notPresented_.end(), {menuBar(), lanes_, studies_->chooser()});
    columns->setChildrenCollapsible(false);
    columns->setStretchFactor(1, 1);
    columns->setSizes({20 * gap, 1, 40 * gap});
    // A slider or a button takes no focus, so a click on one would leave the keys with what was being typed.
    columns->setFocusPolicy(Qt::ClickFocus);
    columns->setFocusProxy(scene_);
    setCentralWidget(columns);
    ink_ = new InkLayer(workspace_->parentWidget());

    setWindowIcon(programIcon());
    setMinimumSize(smallestSize);
    resize(QSize(1600, 900).boundedTo(screen()->availableSize() - QSize(0, 4 * gap)));
    scene_->setFocus();
    connect(qApp, &QApplication::focusChanged, this, &MainWindow::catchFocus);
    connect(workspace_, &Workspace::enlargedChanged, this, &MainWindow::showPanels);
    connect(&session_, &Session::leaving, this, [this] {
        wantsList_ = wantsList_ && width() >= widthForList;
        showPanels();
        ink_->erase();
        if (presentedStep_) {
            toggleStep();
        }
    });
    connect(workspace_, &Workspace::enlargedChanged, ink_, &InkLayer::erase);
    connect(&session_, &Session::leaving, this, [this] { finishTyping(*this); });
    auto showNewStops = [this, wasNew = false]() mutable {
        if (const bool isNew = session_.stops().isJustOpened; !std::exchange(wasNew, isNew) && isNew) {
            showTab(session_.stops().all[session_.stops().place].question.empty() ? 3 : 0);
        }
    };
    showNewStops();
    connect(&session_, &Session::changed, this, showNewStops);
    connect(&session_, &Session::changed, this, &MainWindow::updateTitle);

    updateTitle();
}

MainWindow::~MainWindow()
{
    busy_.windUp();
    // The widgets refer to the session, so they must go first.
    tabs_->setCurrentIndex(0);
    setMagnification(1);
    session_.disconnect(this);
    qApp->disconnect(this);
    qDeleteAll(findChildren<CodeView*>());
    delete speaker_;
    delete ink_;
    delete takeCentralWidget();
}

QWidget* MainWindow::makeCentre(const Catalogue& lessons, const RunActions& actions)
{
    notPresented_.push_back(new LessonHeader(lessons, session_));
    QWidget* page = stacked({workspace_}, workspace_);
    QWidget* centre = centre_ =
        stacked({notPresented_.back(), lanes_, page, new TransportBar(session_.player(), actions)}, page);
    centre->setBackgroundRole(QPalette::Base);
    centre->setAutoFillBackground(true);
    return centre;
}

QWidget* MainWindow::makeGuide()
{
    auto* guide = new GuideView(session_);
    connect(guide, &GuideView::codeWanted, &exports_, &Exports::showCode);
    return guide;
}

QWidget* MainWindow::makeSidePanel()
{
    tabs_->addTab(tr("Controls"));
    tabs_->addTab(tr("Guide"));
    tabs_->addTab(tr("This step"));
    tabs_->addTab(tr("Stops"));
    tabs_->setAccessibleName(tr("Side panel"));
    tabs_->setExpanding(false);
    tabs_->setUsesScrollButtons(false);
    auto* pages = new QStackedWidget;
    pages->addWidget(new ControlsPanel(session_));
    // The others are made when they are first wanted, which keeps the start quick.
    connect(tabs_, &QTabBar::currentChanged, pages,
            [this, pages, made = std::map<int, QWidget*>{{0, pages->widget(0)}}](int tab) mutable {
                if (!made.contains(tab)) {
                    made[tab] = tab == 1   ? makeGuide()
                                : tab == 2 ? scrolled(new StepView(session_, exports_))
                                           : new StopsView(session_);
                    pages->addWidget(made[tab]);
                }
                pages->setCurrentWidget(made[tab]);
            });
    QWidget* panel = stacked({tabs_, new QuestionCard(session_, pages), pages}, pages);
    panel->setMinimumWidth(40 * gap);
    return panel;
}

/// When a control lets the focus go, or vanishes with it, the keys are the scene's again. Qt would pass them
/// to whatever button came next, and Space would press it.
void MainWindow::catchFocus(const QWidget* old, const QWidget* now)
{
    if (now == nullptr || (old != nullptr && !old->isVisible() && old->window() == this)) {
        QTimer::singleShot(0, scene_, [this, now] {
            if (isActiveWindow() && QApplication::focusWidget() == now) {
                scene_->setFocus();
            }
        });
    }
}

void MainWindow::settle()
{
    // Layouts and the snapshot each ask for the other to be redone, until both hold still.
    for (int quietRounds = 0; quietRounds < 3;) {
        const bool settled = session_.player().isSettled() && !studies_->isBusy() && busy_.isIdle();
        QApplication::processEvents(settled ? QEventLoop::AllEvents : QEventLoop::WaitForMoreEvents);
        quietRounds = settled ? quietRounds + 1 : 0;
    }
}

void MainWindow::showTab(int tab)
{
    tabs_->setCurrentIndex(tab);
}

void MainWindow::setPresenting(bool on, bool fillsScreen)
{
    if (on == isPresenting()) {
        return;
    }
    for (QWidget* part : notPresented_) {
        part->setHidden(on);
    }
    workspace_->findChild<ToolBar*>()->setPresented(on);
    if (!on) {
        static_cast<PresentHeader*>(forPresenting_[0])->rewindWatchedStops();
        ink_->dismiss();
        if (presentedStep_) {
            toggleStep();
        }
    }
    qDeleteAll(std::exchange(forPresenting_, {}));
    if (on) {
        forPresenting_ = {new PresentHeader(session_, *ink_), new PresentedNote(session_)};
        setMagnification(fittingMagnification());
        forPresenting_.push_back(new ParameterList(session_, true));
        static_cast<QVBoxLayout*>(centre_->layout())->insertWidget(0, forPresenting_[0]);
        workspace_->addOverScene(forPresenting_[1]);
        workspace_->addUnderScene(forPresenting_[2]);
        beforePresenting_ = windowState();
        const auto hasAside = [](const LiveStop& stop) { return !stop.privateNote.empty(); };
        if (QGuiApplication::screens().size() > 1
                ? !speaker_ && std::ranges::any_of(session_.stops().all, hasAside)
                : !speaker_.isNull()) {
            toggleSpeakerWindow();
        }
    }
    showPanels();
    setMagnification(fittingMagnification());
    if (fillsScreen) {
        setWindowState(on ? Qt::WindowFullScreen : beforePresenting_);
    }
    scene_->setFocus();
    session_.player().setProbe(std::nullopt); // a fresh snapshot, for everything to be laid out by
}

void MainWindow::showPanels()
{
    const bool isBare = isPresenting() || workspace_->isEnlarged();
    lessons_->setHidden(isBare || !wantsList_);
    sidePanel_->setHidden(isBare);
}

/// When presenting, the arithmetic takes the place of the scene and the graphs.
void MainWindow::toggleStep()
{
    if (presentedStep_) {
        delete presentedStep_;
    } else if (isPresenting()) {
        session_.player().pause();
        presentedStep_ = scrolled(new StepView(session_, exports_));
        workspace_->parentWidget()->layout()->addWidget(presentedStep_);
    } else {
        workspace_->enlarge({});
        showTab(tabs_->currentIndex() == 2 ? 0 : 2);
    }
    workspace_->setHidden(!presentedStep_.isNull());
}

void MainWindow::toggleSpeakerWindow()
{
    if (speaker_) {
        delete speaker_;
    } else if (!isPresenting() || QGuiApplication::screens().size() > 1) { // or the hall would read them
        speaker_ = newSpeakerWindow(session_, this);
    }
}

/// Escape ends one thing at a time.
void MainWindow::backOut()
{
    if (ink_->dismiss()) {
        return;
    }
    if (session_.player().progress()) {
        session_.player().stopJump();
    } else if (presentedStep_) {
        toggleStep();
    } else if (workspace_->isEnlarged()) {
        workspace_->enlarge({});
    } else {
        setPresenting(false);
    }
}

/// In a hall, small type comes to about a fortieth of the screen's height.
double MainWindow::fittingMagnification() const
{
    if (isPresenting()) {
        return std::clamp(std::floor(4 * std::min(height() / 510.0, width() / 680.0)) / 4, 1.25, 4.0);
    }
    return height() < 620 ? 0.75 : 1;
}

void MainWindow::resizeEvent(QResizeEvent* event)
{
    setMagnification(fittingMagnification());
    // In a narrow window the list of lessons folds into the title.
    if (const bool isWide = width() >= widthForList;
        isWide != (event->oldSize().width() >= widthForList) || !event->oldSize().isValid()) {
        wantsList_ = isWide;
        showPanels();
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(event->mimeData()->urls().value(0).isLocalFile());
}

void MainWindow::dropEvent(QDropEvent* event)
{
    takeFile(event->mimeData()->urls().value(0).toLocalFile());
}

void MainWindow::takeFile(const QString& path)
{
    if (!isLink(path) &&
        QStringList{"csv", "tsv", "txt", "dat", "zip", "xlsx", "xls", "ods", "numbers"}.contains(
            QFileInfo(path).suffix(), Qt::CaseInsensitive)) {
        exports_.takeTable(path);
    } else {
        files_.openFile(path);
    }
}

void MainWindow::updateTitle()
{
    const bool isOfStops = session_.isAtStop() || session_.work().file.path.isEmpty();
    const QString path =
        isOfStops && !session_.stops().empty() ? session_.stops().file.path : session_.work().file.path;
    setWindowTitle(tr("%1[*] – Timestep")
                       .arg(path.isEmpty() ? qt(session_.lesson().title) : QFileInfo(path).fileName()));
    setWindowModified(session_.isModified());
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    finishTyping(*this);
    event->setAccepted(mayClose_ || (busy_.isIdle() && session_.desk().unsaved().empty()));
    if (!event->isAccepted()) {
        busy_.whenIdle([this] {
            files_.mayDiscard(session_.desk().unsaved(), [this](bool isAllowed) {
                if (isAllowed) {
                    mayClose_ = true;
                    close();
                }
            });
        });
    }
}

} // namespace timestep
