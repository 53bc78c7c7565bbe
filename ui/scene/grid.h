#pragma once

#include "ui/scene/camera.h"

#include <QPainter>

namespace timestep {

/// The room that the scales take, below a pane and to its left.
constexpr int scaleHeight = 22;
constexpr int scaleWidth = 44;

/// Lines at round numbers of metres, across each axis that measures something.
void paintGrid(QPainter& painter, const Camera& camera, const QColor& faint, const QColor& atZero);

/// The numbers of those lines.
void paintScaleBelow(QPainter& painter, const Camera& camera);
void paintScaleBeside(QPainter& painter, const Camera& camera);

} // namespace timestep
