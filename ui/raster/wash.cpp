#include "ui/raster/wash.h"

#include "engine/math/interval.h"
#include "ui/raster/pixels.h"

#include <QPainter>
#include <cmath>

namespace timestep {

namespace {

/// A polygon's cover is sampled along this many lines in each row of pixels, and exactly along each.
constexpr int linesPerRow = 4;

/// Adds the stretch of one line that is inside, as changes from each pixel to the next.
void addStretch(std::vector<float>& changes, double from, double to)
{
    const Interval row{0, static_cast<double>(changes.size()) - 2};
    for (const auto& [x, sign] : {std::pair{row.clamp(from), 1.0F}, {row.clamp(to), -1.0F}}) {
        const auto pixel = static_cast<std::size_t>(x);
        const auto beyond = static_cast<float>(x - static_cast<double>(pixel));
        changes[pixel] += sign * (1 - beyond);
        changes[pixel + 1] += sign * beyond;
    }
}

void wash(const Pixels& pixels, const QPolygonF& corners, QRgb colour)
{
    std::vector<Vec2> points;
    Bounds box;
    for (const QPointF corner : corners) {
        box.include(points.emplace_back(pixels.place({corner.x(), corner.y()})));
    }
    const Interval across{0, static_cast<double>(pixels.width)};
    const Interval down{0, static_cast<double>(pixels.height)};
    const auto left = static_cast<int>(across.clamp(box.x.low));
    const auto right = static_cast<int>(across.clamp(box.x.high + 1));
    std::vector<float> changes(right - left + 2);
    std::vector<double> crossings;
    for (auto y = static_cast<int>(down.clamp(box.y.low)); y < down.clamp(box.y.high); ++y) {
        std::ranges::fill(changes, 0);
        for (int line = 0; line < linesPerRow; ++line) {
            const double height = y + (line + 0.5) / linesPerRow;
            crossings.clear();
            for (Vec2 from = points.back(); const Vec2 to : points) {
                if ((from.y < height) != (to.y < height)) {
                    crossings.push_back(from.x + (to.x - from.x) * (height - from.y) / (to.y - from.y) -
                                        left);
                }
                from = to;
            }
            std::ranges::sort(crossings);
            for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
                addStretch(changes, crossings[i], crossings[i + 1]);
            }
        }
        float inside = 0;
        QRgb* const row = pixels.row(y);
        for (int x = left; x < right; ++x) {
            inside += changes[x - left];
            row[x] =
                laidOver(row[x], colour, static_cast<unsigned>(std::abs(inside) * (255.0F / linesPerRow)));
        }
    }
}

} // namespace

void paintWash(QPainter& painter, const QPolygonF& corners, const QColor& colour)
{
    const auto parts = colour.alpha() < 255 && !corners.empty() ? pixelsOf(painter) : std::nullopt;
    if (!parts) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawPolygon(corners);
        return;
    }
    for (const Pixels& pixels : *parts) {
        wash(pixels, corners, pixels.own(colour.rgba()));
    }
}

} // namespace timestep
