#include "ui/scene/camera.h"

namespace timestep {

Camera::Camera(const Bounds& stage, Frame::Space space, const QRectF& pane, const Viewpoint& viewpoint)
    : pane_(pane), space_(space), centre_(stage.centre() + viewpoint.pan)
{
    const double fitX = std::max(1.0, pane.width()) / stage.x.size();
    const double fitY = std::max(1.0, pane.height()) / stage.y.size();
    if (space == Frame::Space::Line) {
        centre_.y = stage.y.middle();
        scaleX_ = fitX * viewpoint.zoom;
        scaleY_ = std::min(fitY, scaleX_);
    } else {
        scaleX_ = scaleY_ = std::min(fitX, fitY) * viewpoint.zoom;
    }
}

QPointF Camera::toPixels(Vec2 point) const
{
    // QPainter overflows on huge coordinates, so a far point is drawn in along the same direction.
    constexpr double furthest = 30'000;
    const Vec2 offset{(point.x - centre_.x) * scaleX_, (centre_.y - point.y) * scaleY_};
    if (!isFinite(offset)) {
        return {furthest, furthest};
    }
    const Vec2 near = offset / std::max({1.0, std::abs(offset.x) / furthest, std::abs(offset.y) / furthest});
    return pane_.center() + QPointF(near.x, near.y);
}

Vec2 Camera::toMetres(QPointF pixel) const
{
    const QPointF offset = pixel - pane_.center();
    return centre_ + Vec2{offset.x() / scaleX_, -offset.y() / scaleY_};
}

Bounds Camera::visible() const
{
    Bounds bounds;
    bounds.include(toMetres(pane_.topLeft()));
    bounds.include(toMetres(pane_.bottomRight()));
    return bounds;
}

} // namespace timestep
