#include "ui/graph/curve_raster.h"

#include <algorithm>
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

} // namespace

CurveRaster::CurveRaster(QImage& tile, QPoint origin, const QRect& clip, double pixelRatio)
    : tile_(tile), clip_(clip.translated(-origin) & tile.rect()), origin_{origin.x() + 0.5, origin.y() + 0.5},
      ratio_(pixelRatio), coverage_(static_cast<std::size_t>(tile.width()) * tile.height()),
      touched_(std::make_unique_for_overwrite<std::uint32_t[]>(coverage_.size() + 1))
{
}

void CurveRaster::draw(const Stroke& stroke)
{
    if (clip_.isEmpty()) {
        return;
    }
    const Stroke::Pen& pen = stroke.pen;
    const double margin = (pen.width + pen.dotRadius) * ratio_ + 1;
    const double left = clip_.left() - margin;
    const double right = clip_.right() + margin;
    double travelled = 0;
    for (std::size_t i = 0; i < stroke.points.size(); ++i) {
        const Vec2 from = stroke.points[i > 0 ? i - 1 : 0] * ratio_ - origin_;
        const Vec2 to = stroke.points[i] * ratio_ - origin_;
        if (std::max(from.x, to.x) >= left && std::min(from.x, to.x) <= right) {
            if (pen.width > 0) {
                cover(from, to, pen.width * ratio_ / 2, pen.dash * ratio_, travelled);
            }
            if (pen.dotRadius > 0) {
                cover(to, to, pen.dotRadius * ratio_, 0, 0);
            }
        }
        travelled += pen.dash > 0 ? length(to - from) : 0;
    }
    blend(pen.colour);
}

/// A pixel's coverage falls from 1 to 0 as its distance from the segment passes `radius`. It keeps the
/// greatest from any segment, so that joints are not drawn twice.
void CurveRaster::cover(Vec2 from, Vec2 to, double radius, double dash, double travelled)
{
    const double reach = radius + 0.5;
    const double span = length(to - from);
    const Vec2 way = span > 0 ? (to - from) / span : Vec2{1, 0};

    // Along a row, the line's band is centred on x = from.x + slope·dy.
    const bool level = std::abs(way.y) < 1e-6;
    const double slope = level ? 0 : way.x / way.y;
    const double halfBand = level ? span + reach : reach / std::abs(way.y);
    const int left = ceilingWithin(std::min(from.x, to.x) - reach, clip_.left(), clip_.right() + 1);
    const int right = ceilingWithin(std::max(from.x, to.x) + reach, left, clip_.right() + 1);
    const int bottom = ceilingWithin(std::max(from.y, to.y) + reach, clip_.top(), clip_.bottom() + 1);
    const int top = ceilingWithin(std::min(from.y, to.y) - reach, clip_.top(), bottom);

    // In locals, since a write through a byte pointer would make the compiler read members again.
    const int width = tile_.width();
    std::uint8_t* const coverage = coverage_.data();
    std::uint32_t* const touched = touched_.get();
    std::size_t count = touchedCount_;
    for (int y = top; y < bottom; ++y) {
        const double middle = from.x + slope * (y - from.y);
        const int end = ceilingWithin(middle + halfBand, left, right);
        for (int x = ceilingWithin(middle - halfBand, left, right); x < end; ++x) {
            const Vec2 offset{x - from.x, y - from.y};
            const double along = dot(offset, way);
            const double across = dot(offset, perpendicular(way));
            const double beyond = std::max(-along, along - span);
            const double distance = beyond > 0 ? length({beyond, across}) : std::abs(across);
            const int inside = std::clamp(static_cast<int>((reach - distance) * 255), 0, 255);
            if (dash > 0 && std::fmod(travelled + along, dash + 5 * ratio_) > dash) {
                continue;
            }
            const auto index = static_cast<std::uint32_t>(y * width + x);
            const int held = coverage[index];
            touched[count] = index;
            count += static_cast<std::size_t>(held == 0) & static_cast<std::size_t>(inside > 0);
            coverage[index] = static_cast<std::uint8_t>(std::max(held, inside));
        }
    }
    touchedCount_ = count;
}

void CurveRaster::blend(QRgb colour)
{
    auto* pixels = reinterpret_cast<QRgb*>(tile_.bits());
    for (const std::uint32_t index : std::span(touched_.get(), std::exchange(touchedCount_, 0))) {
        const std::uint32_t weight = (std::exchange(coverage_[index], 0) + 1U) * (qAlpha(colour) + 1U) >> 8U;
        // Red and blue are mixed in one multiplication, and green in another.
        const auto mix = [&](std::uint32_t mask) {
            return (((colour & mask) * weight + (pixels[index] & mask) * (256 - weight)) >> 8U) & mask;
        };
        pixels[index] = 0xff000000 | mix(0xff00ff) | mix(0x00ff00);
    }
}

} // namespace timestep
