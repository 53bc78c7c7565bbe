#pragma once

#include "ui/model/session.h"

#include <QScrollArea>

class QMenu;

namespace timestep {

void fillLessonMenu(QMenu& menu, const Catalogue& lessons, Session& session);

/// The lessons, grouped in teaching order.
class LessonList : public QScrollArea {
    Q_OBJECT

public:
    LessonList(const Catalogue& lessons, Session& session);
};

} // namespace timestep
