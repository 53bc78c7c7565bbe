#include "ui/scene/frame_painter.h"

#include "engine/text/write_number.h"
#include "ui/theme/glyphs.h"
#include "ui/theme/theme.h"

#include <QCoreApplication>

#include <numbers>

namespace timestep {
namespace {

double pixelLength(QPointF vector)
{
    return std::hypot(vector.x(), vector.y());
}

bool isForeground(Role role)
{
    return role != Role::Fixture && role != Role::Link && role != Role::Ghost;
}

} // namespace

ArrowScales arrowScales(const std::vector<LaneShot>& lanes)
{
    ArrowScales scales;
    for (const LaneShot& lane : lanes) {
        for (const Shape& shape : lane.frame.shapes) {
            if (const auto* arrow = std::get_if<Arrow>(&shape)) {
                scales[arrow->role] = std::max(scales[arrow->role], arrow->typical);
            }
        }
    }
    return scales;
}

FramePainter::FramePainter(QPainter& painter, const Camera& camera, const View& view,
                           const ArrowScales& scales, Labels& labels, const LaneShot& lane)
    : painter_(painter), camera_(camera), view_(view), scales_(scales), labels_(labels), lane_(lane)
{
}

void FramePainter::paintBackground()
{
    paintShapes(false);
    paintTrail();
}

void FramePainter::paintForeground()
{
    paintWhereabouts();
    paintShapes(true);
}

void FramePainter::paintShapes(bool foreground)
{
    for (const Shape& shape : lane_.frame.shapes) {
        const Role role = std::visit([](const auto& any) { return any.role; }, shape);
        if (isForeground(role) == foreground && isShown(role)) {
            std::visit([this](const auto& any) { paint(any); }, shape);
        }
    }
}

bool FramePainter::isShown(Role role) const
{
    if (lane_.status == Status::Diverged) { // what is left of its state means nothing
        return role == Role::Fixture;
    }
    switch (role) {
    case Role::Ghost:
        return view_.shows(Layer::Exact);
    case Role::Velocity:
        return view_.shows(Layer::Velocity);
    case Role::Acceleration:
        return view_.shows(Layer::Acceleration);
    case Role::Force:
        return view_.shows(Layer::Force);
    default:
        return true;
    }
}

QColor FramePainter::colourOf(Role role) const
{
    switch (role) {
    case Role::Ghost:
        return theme().ghost;
    case Role::Fixture:
        return theme().fixture;
    case Role::Link:
        return view_.split ? theme().link : withAlpha(theme().lanes[lane_.colour], 0.55);
    case Role::Force:
        return theme().ink;
    default:
        return theme().lanes[lane_.colour];
    }
}

void FramePainter::setOutlineOrFill(Role role)
{
    const bool hollow = role == Role::Ghost;
    painter_.setPen(hollow ? QPen(colourOf(role), 1.5) : QPen(Qt::NoPen));
    // Overlaid bodies let each other show through.
    const double alpha = role == Role::Body && !view_.split ? 0.82 : 1;
    painter_.setBrush(hollow ? QBrush() : QBrush(withAlpha(colourOf(role), alpha)));
}

/// Separate lines are many times quicker than one wide polyline.
void FramePainter::strokeLines(const QPolygonF& points, const QColor& colour, double width)
{
    QList<QLineF> lines;
    const QRectF near = camera_.pane().adjusted(-width, -width, width, width);
    for (qsizetype i = 1; i < points.size(); ++i) {
        if (QRectF(points[i - 1], points[i]).normalized().adjusted(-1, -1, 1, 1).intersects(near)) {
            lines << QLineF(points[i - 1], points[i]);
        }
    }
    painter_.setPen(QPen(colour, width, Qt::SolidLine, colour.alpha() == 255 ? Qt::SquareCap : Qt::FlatCap));
    painter_.drawLines(lines);
}

void FramePainter::paint(const Block& block)
{
    const QPointF centre = camera_.toPixels(block.centre);
    // A wall's width is a place along the line, so it must not shrink as a body does.
    const double width =
        block.role == Role::Fixture ? block.size.x * camera_.scale() : camera_.size(block.size.x);
    const QSizeF size(width, camera_.size(block.size.y));
    const double least = std::min(size.width(), size.height());
    const double rounding = std::min(8.0, 0.16 * least);
    painter_.save();
    painter_.translate(centre);
    painter_.rotate(-block.angle * 180 / std::numbers::pi);
    setOutlineOrFill(block.role);
    painter_.drawRoundedRect(QRectF(QPointF(-size.width() / 2, -size.height() / 2), size), rounding,
                             rounding);
    painter_.restore();
    if (block.role == Role::Body && least > 12) {
        drawMarker(painter_, lane_.colour, centre, std::min(6.0, 0.1 * least + 1), theme().canvas);
    }
}

void FramePainter::paint(const Coil& coil)
{
    const QPointF from = camera_.toPixels(coil.from);
    const QPointF to = camera_.toPixels(coil.to);
    const double span = pixelLength(to - from);
    if (span < 1) {
        return;
    }
    const QPointF along = (to - from) / span;
    const QPointF across(along.y(), -along.x());
    const double radius = camera_.size(coil.radius);
    const double lead = std::min(3 * radius, 0.25 * span);

    // A helix seen a little from one end, so that its loops close up as it is squeezed.
    constexpr int pointsPerTurn = 20;
    const int count = coil.turns * pointsPerTurn + pointsPerTurn / 2;
    const double stretch = span / (coil.turns * radius);
    const double lean = 0.45 * radius / std::max(1.0, stretch * stretch / 2);
    QPolygonF points{from};
    for (int i = 0; i <= count; ++i) {
        const double angle = 2 * std::numbers::pi * i / pointsPerTurn;
        const double distance =
            lead / 2 + (span - 1.5 * lead - 2 * lean) * i / count + lean * (1 - std::cos(angle));
        points << from + along * distance + across * (radius * std::sin(angle));
    }
    strokeLines(points << to, colourOf(coil.role), std::clamp(radius / 7, 1.2, 2.2));
}

void FramePainter::paint(const Arrow& arrow)
{
    const QRectF pane = camera_.pane();
    const bool onLine = camera_.space() == Frame::Space::Line;
    const double standard = onLine ? 0.11 * pane.width() : 0.22 * std::min(pane.width(), pane.height());
    const QPointF from = camera_.toPixels(arrow.from);
    const QPointF vector = QPointF(arrow.vector.x, -arrow.vector.y) * (standard / scales_.at(arrow.role));
    const double full = pixelLength(vector);
    if (!std::isfinite(full) || full < 2 || !pane.contains(from)) {
        return;
    }
    const QPointF direction = vector / full;
    const QPointF tip = from + direction * std::min(full, 2 * (pane.width() + pane.height()));
    const double head = std::min(9.0, full);
    const QColor colour = colourOf(arrow.role);
    painter_.setPen(QPen(colour, 2, Qt::SolidLine, Qt::FlatCap));
    painter_.drawLine(from, tip - direction * (head - 1));
    drawArrowhead(painter_, tip, direction, head, colour);
    if (arrow.role == Role::Acceleration && full > 2 * head) { // two heads, as textbooks draw it
        drawArrowhead(painter_, tip - direction * (0.8 * head), direction, head, colour);
    }
    labels_.add(qt(arrow.label), tip, direction, colour);
}

void FramePainter::paintTrail()
{
    if (lane_.trail.size() < 2 || lane_.status == Status::Diverged) {
        return;
    }
    const QColor colour = colourOf(Role::Body);
    const bool onLine = camera_.space() == Frame::Space::Line;
    QPolygonF points;
    for (const Vec2 point : lane_.trail) {
        // On a line the trail runs below the body, clear of whatever it is tied to.
        points << camera_.toPixels(onLine ? Vec2{point.x, 0.9 * lane_.frame.stage.y.low} : point);
    }
    if (view_.shows(Layer::Trail)) {
        strokeLines(points, withAlpha(colour, 0.5), 2);
    }
    if (view_.shows(Layer::Dots) && lane_.trailHasEveryStep) {
        painter_.setPen(Qt::NoPen);
        const qsizetype first = std::max<qsizetype>(0, points.size() - 600);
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
    const QPointF at = camera_.toPixels(lane_.frame.focus.value_or(camera_.visible().centre()));
    const QRectF pane = camera_.pane();
    if (!diverged && pane.contains(at)) {
        return;
    }
    const QPointF edge(std::max(pane.left() + 2 * gap, std::min(at.x(), pane.right() - 2)),
                       std::max(pane.top() + 2, std::min(at.y(), pane.bottom() - 2)));
    const QPointF direction = (at - pane.center()) / std::max(1.0, pixelLength(at - pane.center()));
    const QColor colour = colourOf(Role::Body);
    drawArrowhead(painter_, edge, direction, 12, colour);
    const QString text = diverged
                             ? QCoreApplication::translate("Scene", "%1 blew up at %2 s")
                                   .arg(qt(lane_.name), qt(numberText(lane_.endTime)))
                             : QCoreApplication::translate("Scene", "%1 is out of sight").arg(qt(lane_.name));
    labels_.add(text, edge - direction * 14, -direction, colour, true);
}

} // namespace timestep
