#pragma once

#include "ui/chart/chart.h"
#include "ui/lecture/ink_layer.h"
#include "ui/lecture/note_view.h"
#include "ui/model/session.h"

#include <QWidget>

namespace timestep {

/// A file opens where it was saved, which is often its end. A lecture that is then presented starts at its
/// first stop.
void beginLecture(Session& session);

/// The top line, when presenting: the stop's or the preset's title, and the tools.
class PresentHeader : public QWidget {
    Q_OBJECT

public:
    PresentHeader(Session& session, InkLayer& ink);

    /// When presenting ends: stops that were only played go back to the times that they had when it began.
    void rewindWatchedStops();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();

    Session& session_;
    QString title_;
    QString place_;
    std::map<const Work*, Document> prepared_;
};

/// Over the scene, when presenting: the stop's note, and the lanes' names.
class PresentedNote : public QWidget {
    Q_OBJECT

public:
    explicit PresentedNote(Session& session);

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();
    std::vector<LegendItem> legend() const;

    Session& session_;
    NoteView* note_;
};

/// A window for the lecturer's own screen: the private note, and what comes next.
QWidget* newSpeakerWindow(Session& session, QWidget* window);

} // namespace timestep
