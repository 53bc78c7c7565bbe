#pragma once

#include "ui/model/session.h"

#include <QBoxLayout>
#include <QWidget>

namespace timestep {

/// Lays the lanes over each other or apart, as an edit.
void splitLanes(Session& session, bool split);

/// The buttons that show the ruler and the stopwatch.
void addToolButtons(QBoxLayout& row, Session& session);

/// The lesson's title, which opens the list of lessons, its question, and the tools.
class LessonHeader : public QWidget {
    Q_OBJECT

public:
    LessonHeader(const Catalogue& lessons, Session& session);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Session& session_;
    QWidget* headline_;
    QWidget* segments_;
};

} // namespace timestep
