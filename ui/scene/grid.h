#pragma once

#include "ui/scene/camera.h"

#include <QPainter>

namespace timestep {

/// The room below a pane that `paintScale` uses.
constexpr int scaleHeight = 22;

/// Lines at round numbers of metres.
void paintGrid(QPainter& painter, const Camera& camera);

/// The numbers of those lines, under the pane.
void paintScale(QPainter& painter, const Camera& camera);

} // namespace timestep
