#pragma once

#include "ui/model/session.h"

#include <QSplitter>
#include <map>

class QMenu;

namespace timestep {

class SceneView;
class StudyPanel;

void fillArrangementMenu(QMenu& menu, Session& session);

/// The scene and the graphs, and how they share their room.
class Workspace : public QSplitter {
    Q_OBJECT

public:
    /// What can have the whole window: the scene is 0, and the graphs count from 1.
    using Part = std::size_t;

    Workspace(Session& session, SceneView* scene, StudyPanel* studies);

    /// Gives a part the whole window, or gives that back if it has it.
    void toggle(Part part);
    void enlarge(std::optional<Part> part);
    bool isEnlarged() const { return enlarged_.has_value(); }

    /// These take their room from the scene, and never from the graphs.
    void addOverScene(QWidget* widget);
    void addUnderScene(QWidget* widget);

signals:
    void enlargedChanged();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    using Layout = std::pair<std::string, Arrangement>;

    double usualShare() const;
    void divide();

    Session& session_;
    SceneView* scene_;
    StudyPanel* studies_;
    QSplitter* aroundScene_;
    Layout layout_{};
    Study study_ = Study::Graphs;
    std::size_t lanes_ = 1;
    double magnification_ = 1;
    std::map<Layout, double> dragged_; ///< the scene's share
    std::optional<Part> enlarged_;
};

} // namespace timestep
