#pragma once

#include "ui/graph/axis.h"

#include <QGraphicsScene>

namespace timestep {

/// A graph's grid and tick labels, drawn by Qt Charts. Nothing else uses that library.
///
/// The curves are not Qt Charts series, which are repainted whole on every frame. This is kept until an axis
/// moves, and only the new piece of each curve is drawn over it.
class ChartBackdrop {
public:
    ChartBackdrop(QSize size, const QRectF& plotArea, const Axis& x, const Axis& y, bool labelX, bool gridX);

    void paint(QPainter& painter, const QRectF& part) { scene_.render(&painter, part, part); }

private:
    QGraphicsScene scene_;
};

} // namespace timestep
