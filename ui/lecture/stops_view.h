#pragma once

#include "ui/lecture/note_view.h"
#include "ui/model/session.h"

#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace timestep {

/// Asks for a title and a note, and adds a stop with them.
void askToAddStop(Session& session, QWidget* window);

/// The list of stops, with the note of the one at the present place.
class StopsView : public QWidget {
    Q_OBJECT

public:
    explicit StopsView(Session& session);

private:
    void refresh();

    Session& session_;
    QListWidget* list_;
    NoteView* note_;
    std::vector<std::pair<QPushButton*, std::function<bool()>>>
        buttons_; ///< each with when it can be pressed
};

} // namespace timestep
