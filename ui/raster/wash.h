#pragma once

#include <QColor>
#include <QPolygonF>

class QPainter;

namespace timestep {

/// Fills a polygon with a colour that may be see-through. On a screen it is drawn straight into the pixels:
/// QPainter hands each few rows of such a fill to other threads and waits, which takes far longer than the
/// fill.
void paintWash(QPainter& painter, const QPolygonF& corners, const QColor& colour);

} // namespace timestep
