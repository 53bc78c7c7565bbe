#pragma once

#include "workbench/lesson/frame.h"

#include <QColor>
#include <QRectF>

class QPainter;

namespace timestep {

/// The colours of a game's surroundings.
struct Scenery {
    bool dark = false; ///< what is drawn over it takes the dark theme's colours
    QColor top;        ///< of the sky or the court; invalid for plain paper
    QColor bottom;
    QColor cloud;
    QColor distant;
    QColor land;
    QColor fixture;
};

/// In the present theme.
Scenery sceneryOf(Backdrop backdrop);
void paintBackdrop(QPainter& painter, const QRectF& pane, const Scenery& scenery);

} // namespace timestep
