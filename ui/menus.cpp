// The main window's menus, which list every action with its shortcut.

#include "ui/main_window.h"

#include "ui/controls/controls_panel.h"
#include "ui/controls/lane_bar.h"
#include "ui/controls/lesson_header.h"
#include "ui/controls/parameter_list.h"
#include "ui/files/file_dialogs.h"
#include "ui/graph/graph_menu.h"
#include "ui/guide/guide_view.h"
#include "ui/guide/pages.h"
#include "ui/guide/reader.h"
#include "ui/lab/study_panel.h"
#include "ui/lecture/presenting.h"
#include "ui/lecture/stop_edits.h"
#include "ui/lecture/stops_view.h"
#include "ui/model/navigation.h"
#include "ui/model/run_controls.h"
#include "ui/scene/scene_menu.h"
#include "ui/scene/scene_view.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/widgets.h"
#include "ui/workspace.h"

#include <QApplication>
#include <QMenuBar>
#include <QSettings>
#include <QTabBar>

namespace timestep {

namespace {

/// A submenu that is filled each time that it opens.
void addFilledMenu(QMenu& parent, const QString& title, const std::function<void(QMenu&)>& fill)
{
    QMenu* menu = parent.addMenu(title);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, fill] {
        menu->clear();
        fill(*menu);
    });
}

} // namespace

void MainWindow::addExportMenus(QMenu& file)
{
    const auto offerPictures = [this](QMenu& menu, const std::function<void(const Picture&)>& use) {
        const auto snapshot = session_.player().snapshot();
        const auto offer = [&](const QString& text, const Picture& picture, bool exists) {
            menu.addAction(text, this, [use, picture] { use(picture); })->setEnabled(exists);
        };
        offer(tr("The &graphs"), {Picture::Of::Graphs, snapshot}, snapshot && !snapshot->graphs.empty());
        offer(tr("The &scene"), {Picture::Of::Scene, snapshot}, snapshot != nullptr);
        offer(tr("&Both"), {Picture::Of::Both, snapshot}, snapshot && !snapshot->graphs.empty());
        offer(tr("The s&tudy"), {.what = Picture::Of::Study, .findings = studies_->findings()},
              studies_->findings() != nullptr);
    };
    file.addAction(tr("&Export the numbers…"), Qt::CTRL | Qt::Key_E, &exports_, &Exports::saveRows);
    addFilledMenu(file, tr("Export a &picture"), [this, offerPictures](QMenu& menu) {
        offerPictures(menu, [this](const Picture& picture) { exports_.savePicture(picture); });
    });
    addFilledMenu(file, tr("&Copy a picture"), [this, offerPictures](QMenu& menu) {
        offerPictures(menu, [this](const Picture& picture) { exports_.copyPicture(picture); });
    });
    file.addAction(tr("Export a repor&t…"), &exports_, &Exports::saveReport);
    file.addAction(tr("Recor&d an animation…"), &exports_, &Exports::record);
    file.addAction(tr("Add &measurements…"), this, [this] { exports_.addData(0, {}); });
    file.addAction(tr("&Fit to the measurements…"), &exports_, &Exports::askToFit);
}

void MainWindow::addSceneMenu(QMenu& view)
{
    QMenu* menu = view.addMenu(tr("Point with the &keyboard"));
    menu->addAction(tr("Go to the next &handle"), Qt::Key_H, scene_, &SceneView::pointAtNextHandle);
    menu->addAction(tr("Take hold, or let &go"), Qt::Key_G, scene_, &SceneView::holdOrLetGo);
    for (const auto& [text, key, way] : {std::tuple{tr("Left"), Qt::Key_Left, QPointF(-1, 0)},
                                         {tr("Right"), Qt::Key_Right, {1, 0}},
                                         {tr("Up"), Qt::Key_Up, {0, -1}},
                                         {tr("Down"), Qt::Key_Down, {0, 1}}}) {
        menu->addAction(text, Qt::SHIFT | key, this, [this, by = way * gap] { scene_->nudgePointer(by); });
    }
}

void MainWindow::addSettings(QMenu& view)
{
    addFilledMenu(view, tr("Size of &text"), [this](QMenu& menu) {
        for (const int percent : {100, 125, 150, 200}) {
            addTick(menu, tr("%1%").arg(percent), QSettings().value("size", 100).toInt() == percent,
                    [this, percent] {
                        QSettings().setValue("size", percent);
                        inform(this, tr("Everything will be this size from the next start."));
                    });
        }
    });
    QAction* sound = view.addAction(tr("S&ound"), Qt::CTRL | Qt::Key_M);
    sound->setCheckable(true);
    connect(sound, &QAction::triggered, this, [this, sound](bool on) {
        if (!sounds_.setOn(on)) {
            sound->setChecked(false);
            warn(this, tr("This machine has nothing to play sound on."));
        }
    });
}

void MainWindow::addInkActions(QMenu& lecture)
{
    lecture.addAction(tr("&Mark with the pen"), Qt::Key_M, this,
                      [this] { ink_->toggle(InkLayer::Tool::Pen); });
    lecture.addAction(tr("&Erase the drawing"), Qt::Key_X, this, [this] { ink_->erase(); });
    lecture.addAction(tr("&Laser pointer"), Qt::Key_L, this,
                      [this] { ink_->toggle(InkLayer::Tool::Pointer); });
    lecture.addAction(tr("Blan&k the screen"), Qt::Key_K, this, [this] {
        session_.player().pause();
        ink_->setBlank(!ink_->isBlank());
    });
}

void MainWindow::addEnlargeMenu(QMenu& view)
{
    QMenu* menu = view.addMenu(tr("Give the &whole window to"));
    for (Workspace::Part part = 0; part <= View::mostGraphs; ++part) {
        QAction* action = menu->addAction(part == 0 ? tr("The scene") : tr("Graph %1").arg(part),
                                          QKeySequence(QString::number(part)), this,
                                          [this, part] { workspace_->toggle(part); });
        const auto offer = [this, action, part] {
            action->setVisible(part <= session_.view().graphs.size());
        };
        offer();
        connect(&session_, &Session::changed, action, offer);
    }
}

void MainWindow::addLectureMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&Lecture"));
    menu->addAction(tr("&Present, or stop presenting"), Qt::Key_F5, this, [this] {
        if (!isPresenting()) {
            beginLecture(session_);
        }
        setPresenting(!isPresenting());
    });
    menu->addAction(tr("&Next stop or preset"), Qt::Key_PageDown, this, [this] {
        Player& player = session_.player();
        isPresenting() && player.hasNextPhase() ? player.nextPhase() : turnPage(session_, 1);
    });
    menu->addAction(tr("P&revious stop or preset"), Qt::Key_PageUp, this, [this] { turnPage(session_, -1); });
    addFilledMenu(*menu, tr("&Controls to keep when presenting"), [this](QMenu& controls) {
        for (const ParameterSpec& spec : session_.lesson().parameters) {
            if (const bool isPinned = session_.view().pinned.contains(spec.key);
                !spec.onToolbar && !session_.lesson().isSource(spec.key) && session_.matters(spec.matters)) {
                addTick(controls, qt(spec.label), isPinned,
                        [this, &spec, isPinned] { setPinned(session_, spec.key, !isPinned); });
            }
        }
    });
    menu->addSeparator();
    menu->addAction(tr("&Add a stop…"), Qt::CTRL | Qt::Key_B, this, [this] {
        finishTyping(*this);
        showTab(3);
        askToAddStop(session_, this);
    });
    QAction* copy = menu->addAction(tr("Save a copy for &students…"), &exports_, &Exports::saveForStudents);
    connect(menu, &QMenu::aboutToShow, copy, [this, copy] { copy->setEnabled(!session_.stops().empty()); });
    menu->addAction(tr("Put the stops a&way"), &files_, &FileActions::closeLecture);
    menu->addSeparator();
    addInkActions(*menu);
    menu->addAction(tr("Pr&ivate notes"), Qt::Key_N, this, &MainWindow::toggleSpeakerWindow);
    menu->addSeparator();
    menu->addAction(tr("Re&veal the hidden curves"), Qt::Key_V, this, [this] {
        if (std::ranges::any_of(session_.view().graphs, &GraphSpec::concealed)) {
            reveal(session_);
        }
    });
}

void MainWindow::addFileMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    menu->addAction(tr("&Open…"), QKeySequence::Open, &files_, &FileActions::open);
    addFilledMenu(*menu, tr("Open &recent"), [this](QMenu& recent) {
        for (const QString& path : recentFiles()) {
            recent.addAction(plainItem(path), this, [this, path] { files_.openFile(path); });
        }
    });
    menu->addAction(tr("Open a li&nk…"), &files_, &FileActions::openLink);
    QMenu* lectures = menu->addMenu(tr("Ready-made &lectures"));
    for (const auto& [name, title] : {std::pair{"motion", tr("Motion and SUVAT")},
                                      {"explosions", tr("Why games explode")},
                                      {"springs", tr("Springs and cloth")},
                                      {"collisions", tr("Collisions")},
                                      {"games", tr("Three games")}}) {
        lectures->addAction(title, this, [this, path = QStringLiteral(":/lectures/%1.timestep").arg(name)] {
            files_.openFile(path);
        });
    }
    menu->addAction(tr("&Save"), QKeySequence::Save, this, [this] {
        finishTyping(*this);
        files_.save();
    });
    menu->addAction(tr("Save &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, this, [this] {
        finishTyping(*this);
        files_.saveAs();
    });
    QAction* back = menu->addAction(tr("Re&vert to what was saved"), this, [this] { revert(session_); });
    connect(menu, &QMenu::aboutToShow, back,
            [this, back] { back->setEnabled(session_.isAtStop() || !session_.work().file.path.isEmpty()); });
    menu->addSeparator();
    menu->addAction(tr("Copy lin&k"), Qt::CTRL | Qt::Key_K, this, [this] {
        finishTyping(*this);
        files_.copyLink();
    });
    addExportMenus(*menu);
    menu->addSeparator();
    menu->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close)->setObjectName("quit");
}

void MainWindow::addEditMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&Edit"));
    QAction* undo = session_.undoGroup().createUndoAction(this, tr("&Undo"));
    QAction* redo = session_.undoGroup().createRedoAction(this, tr("&Redo"));
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    menu->addActions({undo, redo});
    menu->addSeparator();
    QAction* cut = menu->addAction(tr("Cu&t"), QKeySequence::Cut, this, [this] { cutSelection(session_); });
    QAction* copy =
        menu->addAction(tr("&Copy"), QKeySequence::Copy, this, [this] { copySelection(session_); });
    const auto offer = [this, cut, copy] {
        cut->setVisible(session_.lesson().editor.has_value());
        copy->setVisible(cut->isVisible());
    };
    offer();
    connect(&session_, &Session::changed, menu, offer);
    menu->addAction(tr("&Paste bodies or measurements"), QKeySequence::Paste, this, [this] {
        canPasteScene(session_) ? pasteScene(session_, this, scene_->pointedAt()) : exports_.pasteData(0);
    });
    QAction* add = menu->addAction(tr("Add a &lane"), Qt::CTRL | Qt::Key_L, lanes_, &LaneBar::addLane);
    connect(&session_, &Session::changed, add,
            [this, add] { add->setEnabled(session_.experiment().lanes.size() < mostLanes); });
}

void MainWindow::addViewMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    const auto addSwitch = [&](const QString& text, const QKeySequence& keys,
                               const std::function<bool()>& isOn, const std::function<void(bool)>& set) {
        QAction* action = menu->addAction(text, keys, this, [isOn, set] { set(!isOn()); });
        action->setCheckable(true);
        connect(menu, &QMenu::aboutToShow, action, [action, isOn] { action->setChecked(isOn()); });
        return action;
    };
    addSwitch(
        tr("&Lesson list"), Qt::Key_F9, [this] { return lessons_->isVisible(); },
        [this](bool on) {
            wantsList_ = on;
            showPanels();
        });
    addSwitch(
        tr("&Split lanes"), Qt::CTRL | Qt::Key_T, [this] { return session_.view().split; },
        [this](bool on) { splitLanes(session_, on); });
    addSwitch(
        tr("&Dark theme"), Qt::CTRL | Qt::Key_D, [] { return theme().dark; },
        [](bool on) {
            applyTheme(on);
            saveTheme(on);
        });
    menu->addSeparator();
    int number = 0;
    for (const LayerName& name : layerNames()) {
        const Layer layer = name.layer;
        const bool isCommon = layer < Layer::Events || name.isTool;
        QAction* action = addSwitch(
            qt(name.label), isCommon ? QKeySequence(QStringLiteral("Ctrl+%1").arg(++number)) : QKeySequence(),
            [this, layer] { return session_.view().shows(layer); },
            [this, layer](bool on) { showLayer(session_, layer, on); });
        const auto offer = [this, action, layer] { action->setEnabled(session_.lesson().offers(layer)); };
        offer();
        connect(&session_, &Session::changed, action, offer);
    }
    menu->addSeparator();
    addFilledMenu(*menu, tr("Add a &graph"), [this](QMenu& graphs) { fillAddGraphMenu(graphs, session_); });
    addFilledMenu(*menu, tr("Graphs and st&udies"),
                  [this](QMenu& studies) { fillStudyMenu(studies, session_); });
    addFilledMenu(*menu, tr("A&rrange"), [this](QMenu& ways) { fillArrangementMenu(ways, session_); });
    addEnlargeMenu(*menu);
    menu->addAction(tr("The &arithmetic of this step"), Qt::Key_F2, this, &MainWindow::toggleStep);
    menu->addAction(tr("&Fit the scene and the graphs"), Qt::CTRL | Qt::Key_0, this, [this] {
        scene_->fit();
        session_.player().resetZoom();
    });
    menu->addSeparator();
    addSceneMenu(*menu);
    addSettings(*menu);
}

RunActions MainWindow::addRunMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&Run"));
    Player* player = &session_.player();
    const RunActions actions{
        .play = menu->addAction(tr("&Play"), Qt::Key_Space, player,
                                [this, player] { player->isPlaying() ? player->pause() : playOn(session_); }),
        .restart = menu->addAction(tr("&Restart"), Qt::Key_R, this, [this] { restartRun(session_); }),
        .stepBack = menu->addAction(tr("Step &back"), Qt::Key_Comma, player, &Player::stepBack),
        .step = menu->addAction(tr("&Step"), Qt::Key_Period, player, &Player::stepForward),
        .slower = menu->addAction(tr("S&lower"), Qt::Key_BracketLeft),
        .faster = menu->addAction(tr("&Faster"), Qt::Key_BracketRight),
    };
    actions.play->setAutoRepeat(false);
    connect(player, &Player::playingChanged, actions.play,
            [play = actions.play](bool playing) { play->setText(playing ? tr("&Pause") : tr("&Play")); });

    menu->addSeparator();
    menu->addAction(tr("Re&wind"), Qt::Key_B, this, [this] { rewindRun(session_); });
    menu->addAction(tr("Replay the recorded &inputs"), Qt::Key_P, this, [this] { replay(session_); });
    menu->addAction(tr("Stop a long &jump, the pen, or presenting"), Qt::Key_Escape, this,
                    &MainWindow::backOut);
    return actions;
}

void MainWindow::addHelpMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&Help"));
    menu->addAction(tr("&Guide to this lesson"), Qt::Key_F1, this,
                    [this] { tabs_->setCurrentIndex(tabs_->currentIndex() == 1 ? 0 : 1); });
    menu->addAction(tr("Its &chapter, opened wide"), Qt::SHIFT | Qt::Key_F1, this,
                    [this] { openChapter(this, session_.lesson()); });
    menu->addAction(tr("C&ode, and check my program"), Qt::Key_F3, &exports_, &Exports::showCode);
    menu->addSeparator();
    menu->addAction(tr("G&lossary"), this,
                    [this] { openPage(this, tr("Glossary"), manualPage("glossary.md")); });
    menu->addAction(tr("&Keys"), this, [this] { openPage(this, tr("Keys"), keysPage(*menuBar())); });
    menu->addAction(tr("&Manual"), this, [this] { openPage(this, tr("Manual"), manualContents()); });
    menu->addSeparator();
    menu->addAction(tr("&About Timestep"), this, [this] {
        inform(this, tr("Timestep %1 shows how game physics works, and where it goes wrong.\n\n"
                        "It is free software under the GNU General Public License, version 3.")
                         .arg(QApplication::applicationVersion()));
    });
}

} // namespace timestep
