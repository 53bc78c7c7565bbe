#include "ui/raster/stroke.h"

#include "engine/math/interval.h"
#include "ui/raster/pixels.h"

#include <QPainter>
#include <QPainterPath>
#include <cmath>
#include <memory>
#include <span>
#include <utility>

namespace timestep {

namespace {

int ceilingWithin(double value, int low, int high)
{
    const double within = std::clamp<double>(value, low, high);
    const auto whole = static_cast<int>(within);
    return whole < within ? whole + 1 : whole;
}

/// How much of each pixel a stroke covers. Each keeps the most from any segment, so that joints are not drawn
/// twice. It is all zero between strokes.
class Coverage {
public:
    void paint(const Pixels& pixels, const Stroke& stroke)
    {
        width_ = pixels.width;
        height_ = pixels.height;
        gap_ = Stroke::dashGap * pixels.scale;
        if (const auto area = static_cast<std::size_t>(width_) * height_; area > cover_.size()) {
            cover_.resize(area);
            touched_ = std::make_unique_for_overwrite<Place[]>(area + 1);
        }
        const Stroke::Pen& pen = stroke.pen;
        const double margin = (pen.width + pen.dotRadius) * pixels.scale + 1;
        double travelled = 0;
        for (std::size_t i = 0; i < stroke.points.size(); ++i) {
            const Vec2 from = pixels.place(stroke.points[i > 0 ? i - 1 : 0]) - Vec2{0.5, 0.5};
            const Vec2 to = pixels.place(stroke.points[i]) - Vec2{0.5, 0.5};
            if (std::max(from.x, to.x) >= -margin && std::min(from.x, to.x) <= width_ + margin) {
                if (pen.width > 0) {
                    add(from, to, pen.width * pixels.scale / 2, pen.dash * pixels.scale, travelled);
                }
                if (pen.dotRadius > 0) {
                    add(to, to, pen.dotRadius * pixels.scale, 0, 0);
                }
            }
            travelled += pen.dash > 0 ? length(to - from) : 0;
        }
        const QRgb colour = pixels.own(pen.colour);
        for (const Place at : std::span(touched_.get(), std::exchange(touchedCount_, 0))) {
            QRgb& pixel = pixels.row(at.y)[at.x];
            pixel = laidOver(pixel, colour, std::exchange(cover_[at.y * width_ + at.x], 0));
        }
    }

private:
    struct Place {
        std::uint16_t x;
        std::uint16_t y;
    };

    /// A pixel's cover falls from 1 to 0 as its distance from the segment passes `radius`.
    void add(Vec2 from, Vec2 to, double radius, double dash, double travelled)
    {
        const double reach = radius + 0.5;
        const double span = length(to - from);
        const Vec2 way = span > 0 ? (to - from) / span : Vec2{1, 0};
        // Along a row, the line's band is centred on x = from.x + slope·dy.
        const bool level = std::abs(way.y) < 1e-6;
        const double slope = level ? 0 : way.x / way.y;
        const double halfBand = level ? span + reach : reach / std::abs(way.y);
        const int left = ceilingWithin(std::min(from.x, to.x) - reach, 0, width_);
        const int right = ceilingWithin(std::max(from.x, to.x) + reach, left, width_);
        const int bottom = ceilingWithin(std::max(from.y, to.y) + reach, 0, height_);
        const int top = ceilingWithin(std::min(from.y, to.y) - reach, 0, bottom);
        // In locals, since a write through a byte pointer would make the compiler read members again.
        const int width = width_;
        std::uint8_t* const cover = cover_.data();
        Place* const touched = touched_.get();
        std::size_t count = touchedCount_;
        const auto wayX = static_cast<float>(way.x);
        const auto wayY = static_cast<float>(way.y);
        const auto half = static_cast<float>(span / 2);
        const auto fullCover = static_cast<float>(reach * 255);
        const Vec2 centre = (from + to) / 2;
        for (int y = top; y < bottom; ++y) {
            const double middle = from.x + slope * (y - from.y);
            const int first = ceilingWithin(middle - halfBand, left, right);
            const int end = ceilingWithin(middle + halfBand, left, right);
            const Vec2 offset = Vec2{static_cast<double>(first), static_cast<double>(y)} - centre;
            auto along = static_cast<float>(dot(offset, way));
            auto across = static_cast<float>(dot(offset, perpendicular(way)));
            for (int x = first; x < end; ++x, along += wayX, across -= wayY) {
                const float beyond = std::max(0.0F, std::abs(along) - half);
                const int inside = std::clamp(
                    static_cast<int>(fullCover - 255 * std::sqrt(beyond * beyond + across * across)), 0, 255);
                if (dash > 0 && std::fmod(travelled + half + along, dash + gap_) > dash) {
                    continue;
                }
                const int held = cover[y * width + x];
                touched[count] = {static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y)};
                count += static_cast<std::size_t>(held == 0) & static_cast<std::size_t>(inside > 0);
                cover[y * width + x] = static_cast<std::uint8_t>(std::max(held, inside));
            }
        }
        touchedCount_ = count;
    }

    int width_ = 0;
    int height_ = 0;
    double gap_ = 0;
    std::vector<std::uint8_t> cover_;
    std::unique_ptr<Place[]> touched_; ///< the pixels with any cover
    std::size_t touchedCount_ = 0;
};

/// The parts of a line that are inside `area`. Not every kind of page can clip.
QPainterPath clipped(const std::vector<Vec2>& points, const QRectF& area)
{
    QPainterPath path;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const QLineF line(points[i - 1].x, points[i - 1].y, points[i].x, points[i].y);
        Interval part{0, 1};
        const auto keep = [&](double from, double change, double low, double high) {
            const double perChange = 1 / (change == 0 ? 1e-30 : change);
            part = {std::max(part.low, std::min((low - from) * perChange, (high - from) * perChange)),
                    std::min(part.high, std::max((low - from) * perChange, (high - from) * perChange))};
        };
        keep(line.x1(), line.dx(), area.left(), area.right());
        keep(line.y1(), line.dy(), area.top(), area.bottom());
        if (part.low < part.high) {
            if (path.elementCount() == 0 || path.currentPosition() != line.pointAt(part.low)) {
                path.moveTo(line.pointAt(part.low));
            }
            path.lineTo(line.pointAt(part.high));
        }
    }
    return path;
}

void paintOnPaper(QPainter& painter, const Stroke& stroke)
{
    const Stroke::Pen& pen = stroke.pen;
    const QColor colour = QColor::fromRgba(pen.colour);
    const QRectF area = painter.hasClipping() ? painter.clipBoundingRect() : painter.window();
    if (pen.width > 0) {
        QPen line(colour, pen.width, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin);
        if (pen.dash > 0) {
            line.setDashPattern({pen.dash / pen.width, Stroke::dashGap / pen.width});
        }
        painter.strokePath(clipped(stroke.points, area), line);
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    for (const Vec2 point : stroke.points) {
        if (pen.dotRadius > 0 && area.contains(point.x, point.y)) {
            painter.drawEllipse(QPointF(point.x, point.y), pen.dotRadius, pen.dotRadius);
        }
    }
}

} // namespace

void paintStroke(QPainter& painter, const Stroke& stroke)
{
    const auto parts = painter.opacity() == 1 ? pixelsOf(painter) : std::nullopt;
    if (!parts) {
        paintOnPaper(painter, stroke);
        return;
    }
    thread_local Coverage coverage;
    for (const Pixels& pixels : *parts) {
        coverage.paint(pixels, stroke);
    }
}

} // namespace timestep
