#pragma once

#include "ui/scene/camera.h"

#include <QPainter>

namespace timestep {

/// A few are drawn as shapes. Many are rasterised into one picture, which is several times quicker.
void paintCrowd(QPainter& painter, const Camera& camera, const Crowd& crowd,
                const std::function<QColor(Role, std::size_t)>& colourOf, double opacity);

} // namespace timestep
