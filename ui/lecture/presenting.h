#pragma once

#include "ui/model/session.h"

#include <QWidget>

namespace timestep {

/// To the next or the last stop; or with no stops, preset.
void turnPage(Session& session, int by);

/// A file opens where it was saved, which is often its end. A lecture that is then presented starts at its
/// first stop.
void beginLecture(Session& session);

/// Over the scene, when presenting: the stop's or the preset's title, its note, and the lanes.
class PresentHeader : public QWidget {
    Q_OBJECT

public:
    PresentHeader(Session& session, QWidget* parent);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();

    Session& session_;
    QString title_;
    QString place_;
    QString note_;
};

} // namespace timestep
