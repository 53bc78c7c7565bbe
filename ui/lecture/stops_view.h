#pragma once

#include "ui/model/session.h"

#include <QLabel>
#include <QListWidget>

namespace timestep {

/// Asks for a title and a note, and bookmarks the present set-up, view and time after the current stop.
void addStop(Session& session, QWidget* window);

/// The list of stops, with the current one's note.
class StopsView : public QWidget {
    Q_OBJECT

public:
    explicit StopsView(Session& session);

private:
    void refresh();
    void replaceCurrent(const QString& name, const std::function<bool(Stop&)>& change, int shift = 0);

    Session& session_;
    QListWidget* list_;
    QLabel* note_;
    std::vector<QWidget*> needingAStop_;
};

} // namespace timestep
