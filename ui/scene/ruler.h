#pragma once

#include "ui/scene/camera.h"
#include "workbench/lesson/view.h"

#include <QPainter>

#include <array>

namespace timestep {

/// A tape between two points of the scene.
struct Ruler {
    std::array<Vec2, 2> ends;

    /// Where it was put, or else lying in the middle of what the camera sees.
    static Ruler in(const View& view, const Camera& camera);

    /// Metres between the ends, along the axes that measure something in `space`.
    double reading(Frame::Space space) const;

    void paint(QPainter& painter, const Camera& camera) const;
};

} // namespace timestep
