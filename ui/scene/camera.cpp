#include "ui/scene/camera.h"

namespace timestep {
namespace {

Vec2 fittingScale(const Bounds& stage, const QRectF& pane)
{
    return {std::max(1.0, pane.width()) / stage.x.size(), std::max(1.0, pane.height()) / stage.y.size()};
}

} // namespace

Camera::Camera(const Bounds& stage, Frame::Space space, const QRectF& pane, const Viewpoint& viewpoint)
    : pane_(pane), space_(space), origin_(pane.center()), centre_(stage.centre() + viewpoint.pan)
{
    const Vec2 fit = fittingScale(stage, pane);
    switch (space) {
    case Frame::Space::Line:
        centre_.y = stage.y.middle();
        scale_ = {fit.x * viewpoint.zoom, std::min(fit.y, fit.x * viewpoint.zoom)};
        break;
    case Frame::Space::Upright:
    case Frame::Space::Hanging:
        centre_.x = stage.x.middle();
        scale_ = {fit.x, fit.y * viewpoint.zoom};
        break;
    case Frame::Space::Plane:
        scale_ = Vec2{1, 1} * (std::min(fit.x, fit.y) * viewpoint.zoom);
    }
}

Camera Camera::of(const Figure& figure) const
{
    Camera camera = *this;
    camera.origin_ = toPixels(figure.at);
    camera.centre_ = {};
    camera.scale_ =
        Vec2{1, 1} * std::max(size(1), figure.leastShare * std::min(pane_.width(), pane_.height()));
    camera.way_ = heading(figure.angle);
    return camera;
}

Camera Camera::of(const Inset& inset, const Bounds& stage, const QRectF& pane)
{
    Camera camera(stage, Frame::Space::Plane, cardOf(pane, inset), {});
    camera.scale_ = inset.stretched ? fittingScale(stage, camera.pane_) : camera.scale_;
    return camera;
}

QRectF Camera::partOf(const QRectF& pane, const Bounds& fractions)
{
    return QRectF(pane.left() + pane.width() * fractions.x.low,
                  pane.bottom() - pane.height() * fractions.y.high, pane.width() * fractions.x.size(),
                  pane.height() * fractions.y.size())
        .toRect();
}

QRectF Camera::cardOf(const QRectF& pane, const Inset& inset)
{
    QRectF card = partOf(pane, inset.place);
    card.setLeft(
        std::min(card.left(), card.right() - std::min(inset.leastWidth, std::floor(pane.width() / 2))));
    return card;
}

QPointF Camera::turn(Vec2 vector) const
{
    const Vec2 drawn = turned(vector, way_);
    return {drawn.x, -drawn.y};
}

QPointF Camera::toPixels(Vec2 point) const
{
    // QPainter overflows on huge coordinates, so a far point is drawn in along the same direction.
    constexpr double furthest = 30'000;
    const Vec2 offset{(point.x - centre_.x) * scale_.x, (point.y - centre_.y) * scale_.y};
    if (!isFinite(offset)) {
        return {furthest, furthest};
    }
    return origin_ +
           turn(offset / std::max({1.0, std::abs(offset.x) / furthest, std::abs(offset.y) / furthest}));
}

Vec2 Camera::toMetres(QPointF pixel) const
{
    const Vec2 offset = turned({pixel.x() - origin_.x(), origin_.y() - pixel.y()}, {way_.x, -way_.y});
    return centre_ + Vec2{offset.x / scale_.x, offset.y / scale_.y};
}

Bounds Camera::visible() const
{
    Bounds bounds;
    for (const QPointF corner :
         {pane_.topLeft(), pane_.topRight(), pane_.bottomLeft(), pane_.bottomRight()}) {
        bounds.include(toMetres(corner));
    }
    return bounds;
}

} // namespace timestep
