#pragma once

#include "ui/scene/camera.h"
#include "ui/scene/labels.h"

#include <QPainter>

namespace timestep {

void paintMesh(QPainter& painter, const Camera& camera, const Mesh& mesh, const QColor& colour,
               double opacity);

/// The key to its colours, if it has one, in a corner of the pane.
void paintMeshScale(QPainter& painter, const QRectF& pane, const Mesh& mesh, Labels& labels);

} // namespace timestep
