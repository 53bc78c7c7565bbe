#pragma once

#include "engine/sim/frame.h"

#include <QRectF>

namespace timestep {

/// How the user has moved the view from its fit.
struct Viewpoint {
    double zoom = 1;
    Vec2 pan; ///< metres

    bool operator==(const Viewpoint&) const = default;
};

/// Turns metres into the pixels of one pane, and back.
class Camera {
public:
    Camera(const Bounds& stage, Frame::Space space, const QRectF& pane, const Viewpoint& viewpoint);

    const QRectF& pane() const { return pane_; }
    Frame::Space space() const { return space_; }
    QPointF toPixels(Vec2 point) const;
    Vec2 toMetres(QPointF pixel) const;
    Bounds visible() const;

    /// Pixels per metre for positions along x.
    double scale() const { return scaleX_; }

    /// Pixels for the size of a thing. In a plane this is the same scale; on a line, things shrink to fit.
    double size(double metres) const { return metres * scaleY_; }

private:
    QRectF pane_;
    Frame::Space space_;
    Vec2 centre_;
    double scaleX_;
    double scaleY_;
};

} // namespace timestep
