#include "ui/scene/energy_bars.h"

#include "engine/text/write_number.h"
#include "ui/theme/glyphs.h"
#include "ui/theme/theme.h"

#include <QCoreApplication>

namespace timestep {
namespace {

/// From pale for the first kind to solid for the last.
QColor shade(const QColor& colour, std::size_t part, std::size_t parts)
{
    return withAlpha(colour,
                     parts == 1 ? 1 : 0.4 + 0.6 * static_cast<double>(part) / static_cast<double>(parts - 1));
}

double totalOf(const EnergyAccount& account)
{
    double total = 0;
    for (const EnergyPart& part : account.parts) {
        total += part.joules;
    }
    return total;
}

QString differenceText(const EnergyAccount& account)
{
    const double total = totalOf(account);
    if (std::abs(account.expected) < 1e-12) {
        return qt(withUnit(numberText(std::abs(total) < 1e-9 ? 0 : total, 2), "J"));
    }
    const double percent = 100 * (total - account.expected) / std::abs(account.expected);
    if (percent >= 899.5) {
        return qt("×" + numberText(percent / 100 + 1, percent < 1e5 ? 3 : 1));
    }
    const std::string digits = fixedText(percent, std::abs(percent) < 9.95 ? 1 : 0);
    return qt((percent >= 0.05 ? "+" : "") + digits + "%");
}

void paintBar(QPainter& painter, const QRectF& bar, double pixelsPerJoule, const LaneShot& lane)
{
    const EnergyAccount& account = lane.frame.energy;
    const QColor colour = theme().lanes[lane.colour];
    const double total = totalOf(account);
    // A bar that would overflow keeps its proportions, and ends in a point.
    const bool overflows = total * pixelsPerJoule > bar.width();
    const double scale = overflows ? (bar.width() - gap) / total : pixelsPerJoule;
    double x = bar.left();
    for (std::size_t i = 0; i < account.parts.size(); ++i) {
        const double width = account.parts[i].joules * scale;
        painter.fillRect(QRectF(x, bar.top(), width, bar.height()), shade(colour, i, account.parts.size()));
        x += width;
    }
    if (overflows) {
        drawArrowhead(painter, {bar.right() + 2, bar.center().y()}, {1, 0}, gap, colour);
    }
    const double tick = std::round(bar.left() + account.expected * pixelsPerJoule);
    painter.fillRect(QRectF(tick, bar.top() - 4, 1, bar.height() + 8), theme().ink);
}

void paintKey(QPainter& painter, const QRectF& area, const std::vector<EnergyPart>& parts)
{
    painter.setFont(typeface(Type::Small));
    painter.setPen(theme().muted);
    const QString title = QCoreApplication::translate("Scene", "Energy:");
    painter.drawText(QPointF(area.left(), area.top() + 16), title);
    double x = area.left() + painter.fontMetrics().horizontalAdvance(title) + gap;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        painter.fillRect(QRectF(x, area.top() + 7, 9, 9), shade(theme().muted, i, parts.size()));
        painter.drawText(QPointF(x + 13, area.top() + 16), qt(parts[i].label));
        x += 13 + painter.fontMetrics().horizontalAdvance(qt(parts[i].label)) + gap;
    }
}

} // namespace

void paintEnergyBars(QPainter& painter, const QRectF& area, double keyHeight,
                     const std::vector<LaneShot>& lanes)
{
    constexpr double textWidth = 62;
    const double barWidth = area.width() - 2 * gap - textWidth;
    double largest = 1e-12;
    for (const LaneShot& lane : lanes) {
        largest = std::max(largest, lane.frame.energy.expected);
    }
    const double pitch = area.height() / static_cast<double>(lanes.size());
    const double thickness = std::clamp(pitch - 12, 6.0, 18.0);
    double y = area.top() + pitch / 2;
    for (const LaneShot& lane : lanes) {
        const QColor colour = theme().lanes[lane.colour];
        drawMarker(painter, lane.colour, {area.left() + 5, y}, 4.5, colour);
        const bool diverged = lane.status == Status::Diverged;
        if (!diverged) {
            const QRectF bar(area.left() + 2 * gap, std::round(y - thickness / 2), barWidth, thickness);
            paintBar(painter, bar, 0.45 * barWidth / largest, lane);
        }
        painter.setFont(typeface(Type::Strong));
        painter.setPen(colour);
        drawFigures(painter, {area.right(), y},
                    diverged ? QCoreApplication::translate("Scene", "blew up")
                             : differenceText(lane.frame.energy));
        y += pitch;
    }
    paintKey(painter, QRectF(area.left(), area.bottom(), area.width(), keyHeight),
             lanes.front().frame.energy.parts);
}

} // namespace timestep
