#pragma once

#include "workbench/lesson/frame.h"

#include <QRectF>

namespace timestep {

/// How the user has moved the view from its fit.
struct Viewpoint {
    double zoom = 1;
    Vec2 pan; ///< metres

    bool operator==(const Viewpoint&) const = default;
};

/// Turns the metres of one drawing into pixels, and back.
class Camera {
public:
    Camera(const Bounds& stage, Frame::Space space, const QRectF& pane, const Viewpoint& viewpoint);

    /// For a figure in this camera's scene.
    Camera of(const Figure& figure) const;

    /// For an inset in the whole of a lane's `pane`.
    static Camera of(const Inset& inset, const Bounds& stage, const QRectF& pane);

    /// The part of `pane` at these fractions of it, y up.
    static QRectF partOf(const QRectF& pane, const Bounds& fractions);
    static QRectF cardOf(const QRectF& pane, const Inset& inset);

    const QRectF& pane() const { return pane_; }
    Frame::Space space() const { return space_; }
    QPointF toPixels(Vec2 point) const;
    Vec2 toMetres(QPointF pixel) const;
    Bounds visible() const;

    /// A direction as it is drawn, with its length unchanged.
    QPointF turn(Vec2 vector) const;

    /// Pixels per metre for positions along x and y.
    Vec2 scale() const { return scale_; }

    /// Pixels for the size of a thing. Where only one axis measures anything, things shrink to fit.
    double size(double metres) const { return metres * std::min(scale_.x, scale_.y); }

private:
    QRectF pane_;
    Frame::Space space_;
    QPointF origin_; ///< where `centre_` is drawn
    Vec2 centre_;
    Vec2 scale_;
    Vec2 way_{1, 0}; ///< of the drawing's x axis
};

} // namespace timestep
