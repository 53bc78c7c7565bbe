#pragma once

#include "ui/model/session.h"

#include <QSplitter>

namespace timestep {

/// The scene over the graphs, divided as the lesson likes while that leaves the graphs readable. Once it has
/// been dragged it stays put, until the lesson changes.
class SceneSplitter : public QSplitter {
    Q_OBJECT

public:
    SceneSplitter(Session& session, QWidget* scene, QWidget* graphs);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void divide();

    Session& session_;
    const LessonSpec* draggedIn_ = nullptr;
};

} // namespace timestep
