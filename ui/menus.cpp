// The main window's menus, which list every action with its shortcut.

#include "ui/main_window.h"

#include "ui/controls/controls_panel.h"
#include "ui/controls/lane_bar.h"
#include "ui/controls/lesson_header.h"
#include "ui/graph/graph_menu.h"
#include "ui/scene/scene_view.h"
#include "ui/theme/widgets.h"

#include <QApplication>
#include <QMenuBar>
#include <QMessageBox>
#include <QTabBar>

namespace timestep {

void MainWindow::addFileMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    menu->addAction(tr("&Open…"), QKeySequence::Open, &files_, &FileActions::open);
    menu->addAction(tr("&Save"), QKeySequence::Save, &files_, &FileActions::save);
    menu->addAction(tr("Save &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, &files_, &FileActions::saveAs);
    menu->addSeparator();
    menu->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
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
    QAction* add = menu->addAction(tr("Add a &lane"), Qt::CTRL | Qt::Key_L, lanes_, &LaneBar::addLane);
    connect(&session_, &Session::changed, add,
            [this, add] { add->setEnabled(session_.experiment().lanes.size() < mostLanes); });
}

QAction* MainWindow::addViewMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    const auto addSwitch = [&](const QString& text, const QKeySequence& keys,
                               const std::function<bool()>& isOn, const std::function<void(bool)>& set) {
        QAction* action = menu->addAction(text, keys, this, [isOn, set] { set(!isOn()); });
        action->setCheckable(true);
        connect(menu, &QMenu::aboutToShow, action, [action, isOn] { action->setChecked(isOn()); });
        return action;
    };
    QAction* foldLessons = addSwitch(
        tr("&Lesson list"), Qt::Key_F9, [this] { return lessons_->isVisible(); },
        [this](bool on) { lessons_->setVisible(on); });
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
        const bool isCommon = !LessonSpec().lacks.contains(layer);
        QAction* action = addSwitch(
            qt(name.label), isCommon ? QKeySequence(QStringLiteral("Ctrl+%1").arg(++number)) : QKeySequence(),
            [this, layer] { return session_.view().shows(layer); },
            [this, layer](bool on) { showLayer(session_, layer, on); });
        const auto offer = [this, action, layer] {
            action->setEnabled(!session_.lesson().lacks.contains(layer));
        };
        offer();
        connect(&session_, &Session::changed, action, offer);
    }
    menu->addSeparator();
    QMenu* graphs = menu->addMenu(tr("Add a &graph"));
    connect(graphs, &QMenu::aboutToShow, this, [this, graphs] {
        graphs->clear();
        fillAddGraphMenu(*graphs, session_);
    });
    menu->addAction(tr("&Fit the scene and the graphs"), Qt::CTRL | Qt::Key_0, this, [this] {
        scene_->fit();
        session_.player().resetZoom();
    });
    return foldLessons;
}

RunActions MainWindow::addRunMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&Run"));
    Player* player = &session_.player();
    const RunActions actions{
        .play = menu->addAction(tr("&Play"), Qt::Key_Space, player,
                                [this, player] { player->isPlaying() ? player->pause() : session_.play(); }),
        .restart = menu->addAction(tr("&Restart"), Qt::Key_R, &session_, &Session::restart),
        .stepBack = menu->addAction(tr("Step &back"), Qt::Key_Comma, player, &Player::stepBack),
        .step = menu->addAction(tr("&Step"), Qt::Key_Period, player, &Player::stepForward),
        .slower = menu->addAction(tr("S&lower"), Qt::Key_BracketLeft),
        .faster = menu->addAction(tr("&Faster"), Qt::Key_BracketRight),
    };
    actions.play->setAutoRepeat(false);
    connect(player, &Player::playingChanged, actions.play,
            [play = actions.play](bool playing) { play->setText(playing ? tr("&Pause") : tr("&Play")); });

    menu->addSeparator();
    menu->addAction(tr("Re&wind"), Qt::Key_B, &session_, &Session::rewind);
    menu->addAction(tr("Replay the recorded &inputs"), Qt::Key_P, &session_, &Session::replay);
    QAction* stop = menu->addAction(tr("Stop a long &jump"), Qt::Key_Escape, player, &Player::stopJump);
    connect(player, &Player::shown, stop,
            [stop, player] { stop->setEnabled(player->progress().has_value()); });
    return actions;
}

void MainWindow::addHelpMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&Help"));
    menu->addAction(tr("&Guide to this lesson"), Qt::Key_F1, this,
                    [this] { tabs_->setCurrentIndex(tabs_->currentIndex() == 1 ? 0 : 1); });
    menu->addAction(tr("&About Timestep"), this, [this] {
        QMessageBox::about(this, tr("About Timestep"),
                           tr("Timestep %1 shows how game physics works, and where it goes wrong.\n\n"
                              "It is free software under the GNU General Public License, version 3.")
                               .arg(QApplication::applicationVersion()));
    });
}

} // namespace timestep
