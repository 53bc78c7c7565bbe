#pragma once

#include "ui/controls/transport_bar.h"
#include "ui/file_actions.h"

#include <QMainWindow>

class QTabBar;

namespace timestep {

class LaneBar;
class SceneView;

/// Puts the panels and the menus together around one session.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    static constexpr QSize smallestSize{960, 600};

    MainWindow(const Catalogue& lessons, const DocumentStore& store, const Document& document,
               const QString& path = {});
    ~MainWindow() override;

    Session& session() { return session_; }
    FileActions& files() { return files_; }

    /// Runs the event loop until all that has been asked for is on show.
    void settle();

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    QWidget* makeCentre(const RunActions& actions, QAction* foldLessons);
    QWidget* makeSidePanel();
    void updateTitle();

    // In menus.cpp.
    void addFileMenu();
    void addEditMenu();
    QAction* addViewMenu();
    RunActions addRunMenu();
    void addHelpMenu();

    Session session_;
    FileActions files_;
    LaneBar* lanes_;
    SceneView* scene_;
    QWidget* lessons_;
    QTabBar* tabs_;
};

} // namespace timestep
