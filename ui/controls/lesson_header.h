#pragma once

#include "ui/model/session.h"

#include <QBoxLayout>
#include <QWidget>

namespace timestep {

/// Lays the lanes over each other or apart, as an edit.
void splitLanes(Session& session, bool split);

/// The buttons that show the ruler and the stopwatch.
void addToolButtons(QBoxLayout& row, Session& session);

/// The lesson's title and question, and the switch between overlay and split.
class LessonHeader : public QWidget {
    Q_OBJECT

public:
    LessonHeader(Session& session, QAction* foldLessons);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Session& session_;
    QWidget* title_;
    QWidget* segments_;
};

} // namespace timestep
