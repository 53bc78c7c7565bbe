#pragma once

#include "ui/graph/axis.h"

#include <QImage>

namespace timestep {

/// A graph's grid and tick labels around `plotArea`, drawn by Qt Charts. Nothing else uses that library.
///
/// The curves are not Qt Charts series, which are repainted whole on every frame. This picture is kept
/// until an axis moves, and only the new piece of each curve is drawn over it.
QImage chartBackdrop(QSize size, double pixelRatio, const QRectF& plotArea, const Axis& x, const Axis& y,
                     bool labelX, bool gridX);

} // namespace timestep
