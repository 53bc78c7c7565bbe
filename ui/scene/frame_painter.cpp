#include "ui/scene/frame_painter.h"

#include "ui/theme/glyphs.h"
#include "ui/theme/theme.h"

#include <QCoreApplication>

namespace timestep {
namespace {

Role roleOf(const Primitive& shape)
{
    return std::visit([](const auto& any) { return any.role; }, shape);
}

} // namespace

ArrowScales arrowScales(const std::vector<LaneShot>& lanes)
{
    ArrowScales scales;
    const auto include = [&](const Drawing& drawing) {
        for (const Primitive& shape : drawing.shapes) {
            if (const auto* arrow = std::get_if<Arrow>(&shape)) {
                scales[arrow->role] = std::max(scales[arrow->role], arrow->typical);
            }
        }
    };
    for (const LaneShot& lane : lanes) {
        include(lane.frame);
        std::ranges::for_each(lane.frame.figures, include);
        std::ranges::for_each(lane.frame.insets, include);
    }
    return scales;
}

FramePainter::FramePainter(QPainter& painter, const Pane& pane, const View& view,
                           const ShapePainter::Look& look, Labels& labels, const LaneShot& lane)
    : painter_(painter), pane_(pane), view_(view), labels_(labels), lane_(lane), look_(look)
{
}

void FramePainter::paintBackground()
{
    paintDrawings(false);
    paintTrail();
}

void FramePainter::paintForeground()
{
    paintWhereabouts();
    paintDrawings(true);
}

void FramePainter::paintDrawings(bool foreground)
{
    for (const Projection& projection : pane_.projections(lane_.frame)) {
        painter_.setClipRect(projection.camera.pane().toRect());
        const bool isInset = projection.drawing != &lane_.frame && !projection.anchor;
        if (isInset && !foreground && &lane_ == pane_.lanes.front()) { // over the scenery
            drawBox(painter_, projection.camera.pane(), theme().panel, {}, gap);
        }
        ShapePainter shapes(painter_, projection.camera, labels_, look_);
        for (const Primitive& shape : projection.drawing->shapes) {
            if ((roleOf(shape) >= Role::Glow) == foreground && isShown(shape)) {
                std::visit([&](const auto& any) { shapes.paint(any); }, shape);
            }
        }
        for (const Handle& handle : projection.drawing->handles) {
            if (foreground && pane_.showsHandles && lane_.status != Status::Diverged) {
                shapes.paint(handle);
            }
        }
    }
    painter_.setClipRect(pane_.camera.pane().toRect());
}

bool FramePainter::isShown(const Primitive& shape) const
{
    const Role role = roleOf(shape);
    if (lane_.status == Status::Diverged && (role == Role::Ghost || role > Role::Ink)) { // its last picture
        return false;
    }
    if (role < Role::Fixture) { // lanes that share a pane share its scenery
        return &lane_ == pane_.lanes.front();
    }
    if (role == Role::Ghost) {
        return view_.shows(Layer::Exact);
    }
    // An arrow that is drawn to scale is part of a diagram, which would make no sense without it.
    const auto* arrow = std::get_if<Arrow>(&shape);
    if (arrow == nullptr || arrow->typical == 0) {
        return true;
    }
    const Layer other = role == Role::Force ? Layer::Force : Layer::Acceleration;
    return view_.shows(role == Role::Velocity ? Layer::Velocity : other);
}

void FramePainter::paintTrail()
{
    if (lane_.trail.size() < 2) {
        return;
    }
    const Camera& camera = pane_.camera;
    const Bounds& stage = lane_.frame.stage;
    const QColor colour = theme().lanes[look_.isLone ? hue::ofFigure(lane_.trailFigure) : lane_.colour];
    QPolygonF points;
    for (Vec2 point : lane_.trail) {
        // Along one axis the trail runs beside the body, clear of whatever it is tied to.
        point = camera.space() == Frame::Space::Line ? Vec2{point.x, 0.9 * stage.y.low} : point;
        point = measuresX(camera.space())
                    ? point
                    : Vec2{0.9 * stage.x.high, camera.space() == Frame::Space::Hanging ? -point.x : point.x};
        const QPointF pixel = camera.toPixels(point);
        // Pieces much shorter than the line is wide cost time and add nothing.
        if (points.empty() || view_.shows(Layer::Dots) || (pixel - points.last()).manhattanLength() > 4) {
            points << pixel;
        }
    }
    if (view_.shows(Layer::Trail)) {
        ShapePainter(painter_, camera, labels_, look_).strokeLines(points, withAlpha(colour, 0.6), 1.8);
    }
    if (view_.shows(Layer::Dots) && lane_.trailHasEveryStep) {
        painter_.setPen(Qt::NoPen);
        const qsizetype first = std::max<qsizetype>(0, points.size() - 400);
        for (qsizetype i = first; i < points.size(); ++i) {
            const double youth =
                static_cast<double>(i - first + 1) / static_cast<double>(points.size() - first);
            painter_.setBrush(withAlpha(colour, 0.25 + 0.75 * youth));
            painter_.drawEllipse(points[i], 2.2, 2.2);
        }
    }
}

/// Points to a body that is out of sight, and says why.
void FramePainter::paintWhereabouts()
{
    const bool diverged = lane_.status == Status::Diverged;
    const Camera& camera = pane_.camera;
    const QPointF at = camera.toPixels(lane_.frame.focus.value_or(camera.visible().centre()));
    const QRectF pane = camera.pane();
    if (!diverged && pane.contains(at)) {
        return;
    }
    const QColor colour = theme().lanes[look_.isLone ? 0 : lane_.colour];
    const QString name = look_.isLone ? QCoreApplication::translate("Scene", "It") : qt(lane_.name);
    if (diverged && pane.contains(at)) {
        labels_.add(name + ' ' + qt(lane_.ending), {pane.center().x(), pane.top() + 2}, {0, 1}, colour, true);
        return;
    }
    const QPointF edge(std::max(pane.left() + 2 * gap, std::min(at.x(), pane.right() - 2)),
                       std::max(pane.top() + 2, std::min(at.y(), pane.bottom() - 2)));
    const QPointF direction = (at - pane.center()) / std::max(1.0, QLineF(at, pane.center()).length());
    drawArrowhead(painter_, edge, direction, 12, colour);
    const QString text = diverged ? name + ' ' + qt(lane_.ending)
                                  : QCoreApplication::translate("Scene", "%1 is out of sight").arg(name);
    labels_.add(text, edge - direction * 14, -direction, colour, true);
}

} // namespace timestep
