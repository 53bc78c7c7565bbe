#include "ui/scene/shape_painter.h"

#include "ui/raster/stroke.h"
#include "ui/raster/wash.h"
#include "ui/scene/crowd_painter.h"
#include "ui/scene/mesh_painter.h"
#include "ui/theme/glyphs.h"
#include "ui/theme/theme.h"

namespace timestep {
namespace {

double pixelLength(QPointF vector)
{
    return std::hypot(vector.x(), vector.y());
}

/// The dashes along `points`. QPainter's own are very slow, and worse for a line that runs far out of sight.
QList<QLineF> dashesAlong(const QPolygonF& points, const QRectF& pane)
{
    constexpr double period = 8;
    constexpr double dash = 4.5;
    QList<QLineF> dashes;
    double travelled = 0;
    for (qsizetype i = 1; i < points.size(); ++i) {
        const QLineF line(points[i - 1], points[i]);
        const double span = line.length();
        for (int n = 0; n * period - travelled < span; ++n) {
            const double from = std::max(0.0, n * period - travelled);
            const double to = std::min(span, n * period - travelled + dash);
            if (to > from && pane.contains(line.pointAt(from / span))) {
                dashes << QLineF(line.pointAt(from / span), line.pointAt(to / span));
            }
        }
        travelled = std::fmod(travelled + span, period);
    }
    return dashes;
}

} // namespace

QColor ShapePainter::colourOf(Role role, std::size_t figure) const
{
    const auto ifLone = [&](std::size_t own) { return theme().lanes[look_.isLone ? own : look_.laneColour]; };
    const QColor lane = ifLone(hue::ofFigure(figure));
    switch (role) {
    case Role::Cloud:
        return look_.scenery.cloud;
    case Role::Distant:
        return look_.scenery.distant;
    case Role::Land:
        return look_.scenery.land;
    case Role::Fixture:
        return look_.scenery.fixture;
    case Role::Second:
        return ifLone(hue::ofFigure(1));
    case Role::Third:
        return ifLone(hue::ofFigure(2));
    case Role::Velocity:
        return ifLone(hue::velocity);
    case Role::Acceleration:
        return ifLone(hue::acceleration);
    case Role::Tint:
        return withAlpha(lane, 0.2);
    case Role::Guide:
        return theme().link;
    case Role::Link:
        return look_.overlaid ? withAlpha(lane, 0.55) : theme().link;
    case Role::Ghost:
        return theme().ghost;
    case Role::Glow:
        return theme().glow;
    case Role::Ink:
        return theme().ink;
    case Role::Force:
        return look_.overlaid || look_.isLone ? ifLone(hue::force) : theme().ink;
    default:
        return lane;
    }
}

QColor ShapePainter::textColourOf(Role role) const
{
    return role >= Role::Body ? colourOf(role) : look_.scenery.top.isValid() ? theme().ink : theme().muted;
}

QPolygonF ShapePainter::toPixels(const std::vector<Vec2>& points) const
{
    QPolygonF pixels;
    pixels.reserve(std::ssize(points));
    for (const Vec2 point : points) {
        pixels << camera_.toPixels(point);
    }
    return pixels;
}

void ShapePainter::setOutlineOrFill(Role role)
{
    const bool hollow = role == Role::Ghost || role == Role::Guide;
    const QColor colour = colourOf(role);
    painter_.setPen(hollow ? QPen(colour, 1.5, role == Role::Guide ? Qt::DotLine : Qt::SolidLine)
                           : QPen(Qt::NoPen));
    // Overlaid bodies let each other show through.
    painter_.setBrush(
        hollow ? QBrush() : QBrush(role == Role::Body && look_.overlaid ? withAlpha(colour, 0.82) : colour));
}

void ShapePainter::markBody(Role role, QPointF centre, double across)
{
    if (role == Role::Body) {
        labels_.avoid(
            QRectF(centre, centre).adjusted(-0.35 * across, -0.35 * across, 0.35 * across, 0.35 * across));
    }
    if (role == Role::Body && across > 12 && !look_.isLone) {
        drawMarker(painter_, look_.laneColour, centre, std::min(6.0, 0.1 * across + 1.5), theme().canvas);
    }
}

void ShapePainter::strokeLines(const QPolygonF& points, const QColor& colour, double width)
{
    Stroke stroke{{colour.rgba(), width}};
    stroke.points.reserve(points.size());
    for (const QPointF point : points) {
        stroke.points.push_back({point.x(), point.y()});
    }
    paintStroke(painter_, stroke);
}

void ShapePainter::paint(const Block& block)
{
    const QPointF centre = camera_.toPixels(block.centre);
    // A wall's sides are places, so it must not shrink as a body does.
    const Vec2 scale = block.role == Role::Fixture ? camera_.scale() : Vec2{camera_.size(1), camera_.size(1)};
    const QSizeF size = QSizeF(block.size.x * scale.x, block.size.y * scale.y).boundedTo({60'000, 60'000});
    const double least = std::min(size.width(), size.height());
    const double rounding = std::min(8.0, 0.16 * least);
    const QPointF way = camera_.turn(heading(block.angle));
    const QTransform place(way.x(), way.y(), -way.y(), way.x(), centre.x(), centre.y());
    // QPainter takes time over the whole of a shape, even if most of it is out of sight.
    const QRectF near =
        place.inverted().mapRect(camera_.pane().adjusted(-2 * gap, -2 * gap, 2 * gap, 2 * gap));
    painter_.save();
    painter_.setTransform(place, true);
    setOutlineOrFill(block.role);
    painter_.drawRoundedRect(QRectF(QPointF(-size.width() / 2, -size.height() / 2), size) & near, rounding,
                             rounding);
    painter_.restore();
    markBody(block.role, centre, least);
}

void ShapePainter::paint(const Disc& disc)
{
    const QPointF centre = camera_.toPixels(disc.centre);
    const double radius = std::clamp(camera_.size(disc.radius), 1.2, 30'000.0);
    setOutlineOrFill(disc.role);
    painter_.drawEllipse(centre, radius, radius);
    markBody(disc.role, centre, 2 * radius);
}

void ShapePainter::paint(const Path& path)
{
    const QPolygonF points = toPixels(path.points);
    if (path.role == Role::Guide) {
        painter_.setPen(QPen(colourOf(path.role, path.figure), 1.2, Qt::SolidLine, Qt::FlatCap));
        painter_.drawLines(dashesAlong(points, camera_.pane()));
    } else if (path.width > 0) {
        const double width = std::clamp(camera_.size(path.width), 1.0, 500.0);
        painter_.setPen(
            QPen(colourOf(path.role, path.figure), width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter_.drawPolyline(points);
    } else if (path.role == Role::Ghost) { // as on the graphs
        strokeLines(points, withAlpha(theme().ghost, 0.5), 4);
    } else {
        strokeLines(points, colourOf(path.role, path.figure), 1.8);
    }
}

void ShapePainter::paint(const Area& polygon)
{
    setOutlineOrFill(polygon.role);
    if (painter_.brush() == Qt::NoBrush) {
        painter_.drawPolygon(toPixels(polygon.points));
    } else {
        paintWash(painter_, toPixels(polygon.points), painter_.brush().color());
    }
}

void ShapePainter::paint(const Coil& coil)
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
        const double angle = 2 * pi * i / pointsPerTurn;
        const double distance =
            lead / 2 + (span - 1.5 * lead - 2 * lean) * i / count + lean * (1 - std::cos(angle));
        points << from + along * distance + across * (radius * std::sin(angle));
    }
    strokeLines(points << to, colourOf(coil.role), std::clamp(radius / 7, 1.2, 2.2));
}

void ShapePainter::paint(const Arrow& arrow)
{
    const QRectF pane = camera_.pane();
    const QPointF from = camera_.toPixels(arrow.from);
    QPointF vector = camera_.toPixels(arrow.from + arrow.vector) - from;
    if (arrow.typical > 0) {
        const bool onLine = camera_.space() == Frame::Space::Line;
        const double standard =
            onLine ? 0.11 * pane.width() : std::max(36.0, 0.22 * std::min(pane.width(), pane.height()));
        vector = camera_.turn(arrow.vector) * (standard / look_.arrowScales->at(arrow.role));
    }
    const double full = pixelLength(vector);
    if (!std::isfinite(full) || full < 2 || !pane.contains(from)) {
        return;
    }
    const QPointF direction = vector / full;
    const QPointF tip = from + direction * std::min(full, 2 * (pane.width() + pane.height()));
    const double head = std::min(arrow.thin ? 7.0 : 10.0, full);
    const QColor colour = colourOf(arrow.role);
    painter_.setPen(QPen(colour, arrow.thin ? 1.2 : 2.2, Qt::SolidLine, Qt::FlatCap));
    painter_.drawLine(from, tip - direction * (head - 1));
    drawArrowhead(painter_, tip, direction, head, colour);
    if (arrow.role == Role::Acceleration && full > 2 * head) { // two heads, as textbooks draw it
        drawArrowhead(painter_, tip - direction * (0.8 * head), direction, head, colour);
    }
    labels_.add(qt(arrow.label), tip + direction * 2, direction, textColourOf(arrow.role),
                arrow.role == Role::Force && arrow.label.size() > 8);
}

void ShapePainter::paint(const Caption& caption)
{
    const QPointF side = camera_.turn(caption.side);
    labels_.add(qt(caption.text), camera_.toPixels(caption.at) + side * 3, side, textColourOf(caption.role));
}

void ShapePainter::paint(const Mesh& mesh)
{
    paintMesh(painter_, camera_, mesh, colourOf(mesh.role), look_.overlaid ? 0.75 : 1);
    paintMeshScale(painter_, camera_.pane(), mesh, labels_);
}

void ShapePainter::paint(const Crowd& crowd)
{
    paintCrowd(
        painter_, camera_, crowd, [this](Role role, std::size_t figure) { return colourOf(role, figure); },
        look_.overlaid ? 0.7 : 1);
}

void ShapePainter::paint(const Shadow& shadow)
{
    const QImage image(shadow.darkness.data(), shadow.side, shadow.side, shadow.side, QImage::Format_Alpha8);
    const QPointF corner = camera_.toPixels(shadow.corner);
    const QPointF across = (camera_.toPixels(shadow.corner + shadow.alongRow) - corner) / shadow.side;
    const QPointF down = (camera_.toPixels(shadow.corner + shadow.alongColumn) - corner) / shadow.side;
    painter_.save();
    painter_.setRenderHint(QPainter::SmoothPixmapTransform);
    painter_.setRenderHint(QPainter::Antialiasing, false);
    painter_.setTransform({across.x(), across.y(), down.x(), down.y(), corner.x(), corner.y()}, true);
    painter_.drawImage(0, 0, image.convertToFormat(QImage::Format_ARGB32_Premultiplied));
    painter_.restore();
}

void ShapePainter::paint(const Handle& handle)
{
    if (handle.radius == 0 && !handle.covers) {
        painter_.setPen(QPen(theme().accent, 1.5));
        painter_.setBrush(withAlpha(theme().accent, 0.15));
        painter_.drawEllipse(camera_.toPixels(handle.at), 8, 8);
    }
}

} // namespace timestep
