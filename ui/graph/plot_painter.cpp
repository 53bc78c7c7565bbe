#include "ui/graph/plot_painter.h"

#include "ui/scene/labels.h"
#include "ui/theme/glyphs.h"
#include "ui/theme/theme.h"
#include "workbench/text/text.h"
#include "workbench/text/write_number.h"

#include <QPainter>

namespace timestep {

void PlotPainter::paint(const QStringList& remarks) const
{
    painter_.setClipRect(plot_.area.adjusted(-1, -2, 1, 2));
    for (const Stroke& stroke : plot_.strokes) {
        paintStroke(painter_, stroke);
    }
    painter_.setClipping(false);
    paintTimes();
    paintMeasure(remarks);
    for (const PlotMarker& marker : plot_.markers) {
        if (plot_.area.adjusted(-1, -1, 1, 1).contains(marker.at)) {
            drawMarker(painter_, marker.style.marker, marker.at, 5.5, theme().canvas);
            drawMarker(painter_, marker.style.marker, marker.at, 4, marker.style.colour);
        }
    }
    paintNotes();
}

void PlotPainter::paintMeasure(const QStringList& remarks) const
{
    if (plot_.chords.empty()) {
        return;
    }
    painter_.save();
    painter_.setClipRect(plot_.area);
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(withAlpha(plot_.chords[0].colour, 0.18));
    painter_.drawPolygon(plot_.shaded, Qt::WindingFill);
    painter_.setRenderHint(QPainter::Antialiasing);
    for (const PlotChord& chord : plot_.chords) {
        painter_.setPen(QPen(chord.colour, 1));
        painter_.drawLine(chord.line);
    }
    // The run and the rise of the first lane's slope.
    const QLineF first = plot_.chords[0].line;
    painter_.setPen(QPen(theme().ink, 1));
    painter_.drawPolyline(QPolygonF{first.p1(), {first.x2(), first.y1()}, first.p2()});

    const SignalSpec& signal = snapshot_.experiment().signal(spec_.y[0]);
    Labels labels(plot_.area);
    if (spec_.againstTime() && !signal.slope.empty() && std::abs(first.dx()) > 12 * gap) {
        labels.add(qt(tr("slope = {}", signal.slope)), first.center() - QPointF(0, 2),
                   {first.dy() < 0 ? -1.0 : 1.0, -1}, theme().ink, true);
        const double across =
            first.x1() +
            first.dx() *
                (std::abs(first.y2() - plot_.pixelY(0)) > std::abs(first.y1() - plot_.pixelY(0)) ? 0.8 : 0.2);
        const double top = first.pointAt((across - first.x1()) / first.dx()).y();
        labels.add(qt(tr("area = {}", signal.area)), {across, (top + plot_.pixelY(0)) / 2}, {}, theme().ink,
                   true);
    }
    for (const QString& remark : remarks) {
        labels.add(remark, first.center(), {0, -1}, theme().ink, true);
    }
    labels.paint(painter_);
    painter_.restore();
}

void PlotPainter::paintSketch(const QRectF& within) const
{
    for (const std::vector<Vec2>& stroke : spec_.sketch) {
        Stroke drawn{{theme().glow.rgba(), 4}};
        for (const Vec2 point : stroke) {
            drawn.points.push_back({plot_.pixelX(point.x), plot_.pixelY(point.y)});
        }
        painter_.setClipRect(within);
        paintStroke(painter_, drawn);
        painter_.setClipping(false);
    }
}

void PlotPainter::paintTimes() const
{
    const QRectF area = plot_.area.adjusted(-1, -2, 1, 2);
    if (plot_.cursor) {
        // What has been recorded beyond the present time is veiled.
        const double recorded =
            std::clamp(plot_.pixelX(snapshot_.recordedTime) + 3, area.left(), area.right());
        if (snapshot_.recordedTime > snapshot_.clock && recorded > *plot_.cursor) {
            const QRectF veil(QPointF(std::max(*plot_.cursor, area.left()), area.top()),
                              QPointF(recorded, area.bottom()));
            painter_.fillRect(veil, withAlpha(theme().canvas, 0.68));
            paintSketch(veil);
        }
        painter_.fillRect(QRectF(*plot_.cursor, area.top(), 1, area.height()) & area, theme().muted);
    }
    if (plot_.probe) {
        painter_.fillRect(QRectF(*plot_.probe, area.top(), 1, area.height()), theme().accent);
    }
}

void PlotPainter::paintNotes() const
{
    const QRectF area = plot_.area;
    Labels labels(area);
    painter_.setRenderHint(QPainter::Antialiasing);
    if (plot_.probe && !snapshot_.lanes.empty() && snapshot_.lanes[0].probed) {
        labels.add(qt(tr("at {} s", readoutText(snapshot_.lanes[0].probed->time))),
                   {*plot_.probe, area.top()}, {1, 1}, theme().accent, true);
    }
    for (const PlotNote& note : plot_.notes) {
        const double side = note.x > area.center().x() ? -1 : 1;
        const double way = note.kind == PlotNote::Kind::LeftBelow ? 1 : -1;
        const QPointF edge(note.x, way < 0 ? area.top() : area.bottom());
        if (note.kind == PlotNote::Kind::Change) {
            for (int y = 0; y + 3 < area.height(); y += 6) {
                painter_.fillRect(QRectF(note.x, area.top() + y, 1, 3), note.colour);
            }
        } else {
            drawArrowhead(painter_, edge + QPointF(0, 3 * way), {0, way}, 9, note.colour);
        }
        labels.add(note.text, edge + QPointF(5 * side, 0), {side, -way}, note.colour, true);
    }
    labels.paint(painter_);
}

} // namespace timestep
