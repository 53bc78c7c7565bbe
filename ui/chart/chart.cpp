#include "ui/chart/chart.h"

#include "ui/raster/stroke.h"
#include "ui/scene/labels.h"
#include "ui/theme/glyphs.h"
#include "ui/theme/theme.h"

namespace timestep {

namespace {

constexpr double lineHeight = 18;

void paintAxes(QPainter& painter, const Chart& chart, const QRectF& plot)
{
    painter.setFont(typeface(Type::Small));
    // Where there is no room for every number, every second or third tick has one.
    double widest = 0;
    for (const Tick& tick : chart.x.ticks) {
        widest = std::max<double>(widest, painter.fontMetrics().horizontalAdvance(qt(tick.label)) + gap);
    }
    const std::vector<Tick>& ticks = chart.x.ticks;
    const int every =
        ticks.size() < 2
            ? 1
            : qCeil(widest / std::max(1.0, (ticks[1].fraction - ticks[0].fraction) * plot.width()));
    for (int place = 0; const Tick& tick : ticks) {
        const double x = plot.left() + tick.fraction * plot.width();
        painter.fillRect(QRectF(x - 0.5, plot.top(), 1, plot.height()),
                         chart.heat.isNull() ? theme().grid : withAlpha(theme().ink, 0.1));
        painter.setPen(theme().muted);
        if (place++ % every == 0) {
            painter.drawText(QRectF(x - widest / 2, plot.bottom() + 2, widest, lineHeight), Qt::AlignCenter,
                             qt(tick.label));
        }
    }
    double taken = 1e9;
    for (const Tick& tick : chart.y.ticks) {
        const double y = plot.bottom() - tick.fraction * plot.height();
        painter.fillRect(QRectF(plot.left(), y - 0.5, plot.width(), 1),
                         chart.heat.isNull() ? theme().grid : withAlpha(theme().ink, 0.1));
        if (y < taken - 13) {
            painter.drawText(QRectF(plot.left() - 100, y - gap, 100 - gap / 2.0, 2 * gap),
                             Qt::AlignRight | Qt::AlignVCenter, qt(tick.label));
            taken = y;
        }
    }
    painter.drawText(QRectF(plot.left(), plot.bottom() + lineHeight - 3, plot.width(), lineHeight),
                     Qt::AlignCenter, chart.xTitle);
}

} // namespace

void Chart::fitAxes(bool logX, bool logY)
{
    Bounds data;
    for (const Series& one : series) {
        for (const Vec2 point : one.points) {
            data.include((logX && point.x <= 0) || (logY && point.y <= 0)
                             ? Bounds()
                             : Bounds{{point.x, point.x}, {point.y, point.y}});
        }
    }
    x = logX ? logAxis(data.x, {}, 10) : linearAxis(data.x, {}, 10);
    y = logY ? logAxis(data.y, {}, 8) : linearAxis(data.y, {}, 6);
}

QRectF plotAreaOf(const Chart& chart, const QRectF& area)
{
    int widest = 3 * gap;
    for (const Tick& tick : chart.y.ticks) {
        widest = std::max(widest, QFontMetrics(typeface(Type::Small)).horizontalAdvance(qt(tick.label)));
    }
    const int margin = (widest + 2 * gap) / (2 * gap) * 2 * gap; // in steps, so that charts line up
    return area.adjusted(margin + gap / 2.0 + (chart.yTitle.isEmpty() ? 0 : lineHeight - gap),
                         lineHeight + gap / 2.0, -2 * gap,
                         chart.xTitle.isEmpty() ? -lineHeight : 3 - 2 * lineHeight);
}

void paintChart(QPainter& painter, const Chart& chart, const QRectF& area)
{
    const QRectF plot = plotAreaOf(chart, area);
    const auto pixelOf = [&](Vec2 point) {
        constexpr Interval near{-1e4, 1e4};
        return QPointF(plot.left() + near.clamp(chart.x.fraction(point.x)) * plot.width(),
                       plot.bottom() - near.clamp(chart.y.fraction(point.y)) * plot.height());
    };
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    if (!chart.heat.isNull()) {
        painter.drawImage(plot, chart.heat);
    }
    paintAxes(painter, chart, plot);
    if (!chart.yTitle.isEmpty()) {
        painter.save();
        painter.translate(area.left(), plot.center().y());
        painter.rotate(-90);
        painter.drawText(QRectF(-area.height() / 2, 0, area.height(), lineHeight), Qt::AlignCenter,
                         chart.yTitle);
        painter.restore();
    }
    painter.setFont(typeface(Type::Heading, chart.title));
    painter.setPen(theme().ink);
    painter.drawText(QRectF(area.topLeft(), QSizeF(area.width(), lineHeight)), Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(chart.title, Qt::ElideRight,
                                                      static_cast<int>(area.width()) - 2 * gap));

    const QRectF inside = plot.adjusted(-1, -1, 1, 1);
    for (const Chart::Series& series : chart.series) {
        Stroke stroke{{series.colour.rgba(), series.width, series.dash}};
        for (const Vec2 point : series.points) {
            stroke.points.push_back({pixelOf(point).x(), pixelOf(point).y()});
        }
        painter.save();
        painter.setClipRect(inside);
        paintStroke(painter, stroke);
        painter.restore();
        for (const Vec2 point : stroke.points) {
            if (series.dotRadius > 0 && inside.contains(point.x, point.y)) {
                drawMarker(painter, series.marker.value_or(roundMarker), {point.x, point.y}, series.dotRadius,
                           series.colour);
            }
        }
    }
    Labels labels(plot);
    for (const Chart::Remark& remark : chart.remarks) {
        labels.add(remark.text, pixelOf(remark.at) + QPointF(gap, 0), {1, 0}, remark.colour, true);
    }
    labels.paint(painter);
}

double paintLegend(QPainter& painter, const std::vector<LegendItem>& items, const QRectF& area)
{
    painter.setRenderHint(QPainter::Antialiasing);
    QPointF at = area.topLeft();
    for (const LegendItem& item : items) {
        painter.setFont(typeface(Type::Small, item.text));
        const QString text = painter.fontMetrics().elidedText(item.text.simplified(), Qt::ElideMiddle,
                                                              static_cast<int>(area.width()) - 4 * gap);
        const double indent = item.colour.alpha() == 0 ? 0 : item.marker ? 2 * gap : 3.5 * gap;
        const double width = indent + painter.fontMetrics().horizontalAdvance(text);
        at = at.x() + width > area.right() ? QPointF(area.left(), at.y() + lineHeight) : at;
        const QPointF middle = at + QPointF(0, lineHeight / 2);
        if (item.isSwatch) {
            drawBox(painter, QRectF(at.x(), at.y() + 2, 3 * gap, lineHeight - 4), item.colour, theme().border,
                    2);
        } else if (item.marker) {
            drawMarker(painter, *item.marker, middle + QPointF(6, 0), 4.5, item.colour);
        } else {
            paintStroke(painter, {{item.colour.rgba(), 2.5, item.dash},
                                  {{middle.x(), middle.y()}, {middle.x() + 3 * gap, middle.y()}}});
        }
        painter.setPen(theme().ink);
        painter.drawText(QRectF(at.x() + indent, at.y(), width, lineHeight), Qt::AlignVCenter, text);
        at.rx() += width + 2 * gap;
    }
    return items.empty() ? 0 : at.y() + lineHeight - area.top();
}

double heightPainted(const std::function<double(QPainter&)>& paint)
{
    QImage scrap(1, 1, QImage::Format_RGB32);
    QPainter painter(&scrap);
    return paint(painter);
}

std::vector<QRectF> paintSheet(QPainter& painter, const Sheet& sheet, const QRectF& area)
{
    const QRectF room = area.adjusted(0, paintLegend(painter, sheet.legend, area), 0, 0);
    const auto count = static_cast<int>(sheet.charts.size());
    const int rows = (count + sheet.columns - 1) / sheet.columns;
    const QSizeF size(room.width() / sheet.columns, room.height() / std::max(1, rows));
    std::vector<QRectF> areas;
    for (int i = 0; i < count; ++i) {
        const int row = i / sheet.columns;
        areas.emplace_back(room.topLeft() + QPointF(size.width() * (i % sheet.columns), size.height() * row),
                           size);
        paintChart(painter, sheet.charts[i], areas.back());
    }
    return areas;
}

} // namespace timestep
