#pragma once

#include "ui/model/session.h"

#include <QScrollArea>

namespace timestep {

/// The lessons, grouped in teaching order.
class LessonList : public QScrollArea {
    Q_OBJECT

public:
    LessonList(const Catalogue& lessons, Session& session);
};

} // namespace timestep
