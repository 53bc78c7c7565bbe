#pragma once

#include "ui/controls/transport_bar.h"
#include "ui/files/exports.h"
#include "ui/files/file_actions.h"
#include "ui/lecture/ink_layer.h"
#include "ui/sound/sounds.h"

#include <QMainWindow>
#include <QPointer>

class QTabBar;

namespace timestep {

class LaneBar;
class SceneView;
class StudyPanel;
class Workspace;

/// Puts the panels and the menus together around one session.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    static constexpr QSize smallestSize{940, 500};

    MainWindow(const Catalogue& lessons, const Store& store, const Document& document,
               const std::optional<OpenedFile>& file = {});
    ~MainWindow() override;

    Session& session() { return session_; }
    FileActions& files() { return files_; }
    Exports& exports() { return exports_; }

    /// One that was dropped on the window: an experiment, or a table.
    void takeFile(const QString& path);

    void showTab(int tab);
    /// Only the scene, the graphs and the pinned controls, magnified.
    void setPresenting(bool on, bool fillsScreen = true);
    bool isPresenting() const { return !forPresenting_.empty(); }

    /// Runs the event loop until all that has been asked for is on show.
    void settle();

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makeCentre(const Catalogue& lessons, const RunActions& actions);
    QWidget* makeGuide();
    QWidget* makeSidePanel();
    void showPanels();
    void toggleStep();
    void toggleSpeakerWindow();
    void backOut();
    void updateTitle();
    void catchFocus(const QWidget* old, const QWidget* now);
    double fittingMagnification() const;

    // In menus.cpp.
    void addFileMenu();
    void addEditMenu();
    void addViewMenu();
    RunActions addRunMenu();
    void addHelpMenu();
    void addExportMenus(QMenu& file);
    void addSceneMenu(QMenu& view);
    void addSettings(QMenu& view);
    void addLectureMenu();
    void addInkActions(QMenu& lecture);
    void addEnlargeMenu(QMenu& view);

    Session session_;
    Busy busy_{this};
    FileActions files_;
    Exports exports_;
    Sounds sounds_;
    LaneBar* lanes_;
    SceneView* scene_;
    QWidget* lessons_;
    QTabBar* tabs_;
    StudyPanel* studies_;
    Workspace* workspace_;
    QWidget* centre_ = nullptr;
    QWidget* sidePanel_ = nullptr;
    InkLayer* ink_ = nullptr;
    QPointer<QWidget> presentedStep_;
    QPointer<QWidget> speaker_;
    std::vector<QWidget*> notPresented_;
    std::vector<QWidget*> forPresenting_;
    Qt::WindowStates beforePresenting_;
    bool wantsList_ = false;
    bool mayClose_ = false;
};

} // namespace timestep
