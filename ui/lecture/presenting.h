#pragma once

#include "ui/model/session.h"

#include <QWidget>

namespace timestep {

/// A file opens where it was saved, which is often its end. A lecture that is then presented starts at its
/// first stop.
void beginLecture(Session& session);

/// Over the scene, when presenting: the stop's or the preset's title, its note, and the lanes.
class PresentHeader : public QWidget {
    Q_OBJECT

public:
    PresentHeader(Session& session, QWidget* parent);

    /// When presenting ends: stops that were only played go back to the times that they had when it began.
    void rewindWatchedStops();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();

    Session& session_;
    QString title_;
    QString place_;
    QString note_;
    std::map<const Work*, Document> prepared_;
};

} // namespace timestep
