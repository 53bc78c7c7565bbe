#include "ui/scene/energy_bars.h"

#include "ui/theme/glyphs.h"
#include "ui/theme/theme.h"
#include "workbench/text/write_number.h"

#include <QCoreApplication>

namespace timestep {
namespace {

constexpr double keyPitch = 16;

/// From pale for the first kind to solid for the last. What is lost to the motion is grey.
QColor shade(const QColor& colour, const std::vector<EnergyPart>& parts, std::size_t part)
{
    if (parts[part].lost) {
        return withAlpha(theme().ink, 0.3);
    }
    const auto kept = static_cast<double>(std::ranges::count(parts, false, &EnergyPart::lost));
    return withAlpha(colour, kept == 1 ? 1 : 0.3 + 0.7 * static_cast<double>(part) / (kept - 1));
}

/// The sums of the negative parts and of the positive ones.
Interval sumsOf(const EnergyAccount& account)
{
    Interval sums{0, 0};
    for (const EnergyPart& part : account.parts) {
        (part.joules < 0 ? sums.low : sums.high) += part.joules;
    }
    return sums;
}

QString differenceText(const EnergyAccount& account, Interval range)
{
    const double difference = sumsOf(account).low + sumsOf(account).high - account.expected;
    if (std::abs(account.expected) < 1e-4 * range.size()) { // a share of nothing means nothing
        const double joules = std::abs(difference) < 1e-5 * range.size() ? 0 : difference;
        return qt((joules > 0 ? "+" : "") + withUnit(numberText(joules, 2), "J"));
    }
    const double percent = 100 * difference / std::abs(account.expected);
    if (std::abs(percent) >= 899.5 && account.expected < 0) { // a ratio would have the wrong sign
        return qt((difference > 0 ? "+" : "") + withUnit(numberText(difference, 2), "J"));
    }
    if (std::abs(percent) >= 899.5) {
        return qt("×" + numberText(difference / account.expected + 1, std::abs(percent) < 1e5 ? 3 : 1));
    }
    return qt((percent >= 0.05 ? "+" : "") + fixedText(percent, std::abs(percent) < 9.95 ? 1 : 0) + "%");
}

void paintBar(QPainter& painter, const QRectF& bar, Interval range, const LaneShot& lane,
              const QColor& colour)
{
    const EnergyAccount& account = lane.frame.energy;
    const auto pixel = [&](double joules) {
        return bar.left() + (range.clamp(joules) - range.low) / range.size() * bar.width();
    };
    // A side that would overflow keeps its proportions, and ends in a point.
    const Interval sums = sumsOf(account);
    Interval reached{0, 0};
    for (std::size_t i = 0; i < account.parts.size(); ++i) {
        const double joules = account.parts[i].joules;
        const double sum = joules < 0 ? sums.low : sums.high;
        double& end = joules < 0 ? reached.low : reached.high;
        const double from = pixel(end);
        end += sum == 0 ? 0 : joules * range.clamp(sum) / sum;
        painter.fillRect(QRectF(from, bar.top(), pixel(end) - from, bar.height()).normalized(),
                         shade(colour, account.parts, i));
    }
    if (sums.high > range.high) {
        drawArrowhead(painter, {bar.right() + gap, bar.center().y()}, {1, 0}, gap - 1, colour);
    }
    if (range.low < 0) { // the end of the bar is then not the total, so that gets a mark of its own
        painter.fillRect(QRectF(std::round(pixel(0)), bar.top(), 1, bar.height()), theme().canvas);
        drawArrowhead(painter, {pixel(sums.low + sums.high), bar.bottom() + 1}, {0, -1}, gap - 1, colour);
    }
    painter.fillRect(QRectF(std::round(pixel(account.expected)), bar.top() - 4, 1, bar.height() + 8),
                     theme().ink);
}

/// Where each kind's entry goes, from the top left of the key.
std::vector<QPointF> keyPlaces(const QPainter& painter, double width, const std::vector<EnergyPart>& parts)
{
    std::vector<QPointF> places;
    QPointF at;
    for (const EnergyPart& part : parts) {
        const double needed = 13 + painter.fontMetrics().horizontalAdvance(qt(part.label));
        at = at.x() + needed > width ? QPointF(0, at.y() + keyPitch) : at;
        places.push_back(at);
        at.rx() += needed + gap;
    }
    return places;
}

/// And the headings. Returns the height that the key took.
double paintKey(QPainter& painter, const QRectF& area, const LaneShot& lane, const QColor& colour)
{
    painter.setFont(typeface(Type::Small));
    painter.setPen(theme().muted);
    const std::vector<EnergyPart>& parts = lane.frame.energy.parts;
    const QRectF heading(area.topLeft(), QSizeF(area.width(), keyPitch));
    painter.drawText(heading, Qt::AlignLeft, QCoreApplication::translate("Scene", "Energy"));
    painter.drawText(heading, Qt::AlignRight, QCoreApplication::translate("Scene", "off by"));
    const auto places = keyPlaces(painter, area.width(), parts);
    const QPointF baseline(area.left(), area.bottom() - 6 - places.back().y());

    for (std::size_t i = 0; i < parts.size(); ++i) {
        painter.fillRect(QRectF(baseline + places[i] - QPointF(0, 9), QSizeF(9, 9)), shade(colour, parts, i));
        painter.drawText(baseline + places[i] + QPointF(13, 0), qt(parts[i].label));
    }
    return places.back().y() + keyPitch + 6;
}

} // namespace

void paintEnergyBars(QPainter& painter, const QRectF& area, const std::vector<LaneShot>& lanes, bool isLone)
{
    constexpr double textWidth = 66;
    Interval range{0, 1e-12};
    for (const LaneShot& lane : lanes) {
        const EnergyAccount& account = lane.frame.energy;
        range.include(account.range.empty() ? Interval{0, 2.2 * account.expected} : account.range);
    }
    const auto colourOf = [&](const LaneShot& lane) {
        return theme().lanes[isLone ? hue::energy : lane.colour];
    };
    const double pitch =
        (area.height() - keyPitch - paintKey(painter, area, lanes.front(), colourOf(lanes.front()))) /
        static_cast<double>(lanes.size());
    const double thickness = std::clamp(pitch - 10, 6.0, 22.0);
    double y = area.top() + keyPitch + pitch / 2;
    for (const LaneShot& lane : lanes) {
        const QColor colour = colourOf(lane);
        drawMarker(painter, lane.colour, {area.left() + 5, y}, 4.5, isLone ? Qt::transparent : colour);
        const bool diverged = lane.status == Status::Diverged;
        if (!diverged) {
            paintBar(painter,
                     QRectF(area.left() + 2 * gap, std::round(y - thickness / 2),
                            area.width() - 2 * gap - textWidth, thickness),
                     range, lane, colour);
        }
        painter.setFont(typeface(Type::Strong));
        painter.setPen(colour);
        drawFigures(painter, {area.right(), y},
                    diverged ? QCoreApplication::translate("Scene", "blew up")
                             : differenceText(lane.frame.energy, range));
        y += pitch;
    }
}

} // namespace timestep
