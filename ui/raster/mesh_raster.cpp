#include "ui/raster/mesh_raster.h"
#include "ui/raster/pixels.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace timestep {

namespace {

constexpr float furthestAway = -1e30F;

QRgb packed(float red, float green, float blue)
{
    return qRgb(static_cast<int>(red), static_cast<int>(green), static_cast<int>(blue));
}

/// The first of `size` pixels whose centre is past `edge`.
int firstPast(float edge, int size)
{
    return static_cast<int>(std::min(std::max(edge + 0.5F, 0.0F), static_cast<float>(size)));
}

float centreOf(int pixel)
{
    return static_cast<float>(pixel) + 0.5F;
}

} // namespace

Vec2 MeshRaster::start(const Bounds& used, const QRectF& pane, double density, bool hasDepth)
{
    const QRectF wanted =
        used.x.empty() ? QRectF() : QRectF(used.x.low, used.y.low, used.x.size(), used.y.size());
    const QRect area = (wanted & QRectF(pane.topLeft() * density, pane.size() * density)).toAlignedRect();
    target_ = {QPointF(area.topLeft()) / density, QSizeF(area.size()) / density};
    width_ = area.width();
    height_ = area.height();
    pixels_.assign(static_cast<std::size_t>(width_) * height_, 0);
    nearness_.assign(hasDepth ? pixels_.size() : 0, furthestAway);
    return {static_cast<double>(area.x()), static_cast<double>(area.y())};
}

void MeshRaster::fill(const Point& a, const Point& b, const Point& c)
{
    const float area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
    if (!(std::abs(area) > 1e-4F)) {
        return;
    }
    // Nearness and the three colours each change steadily across and down.
    using Four = std::array<float, 4>;
    const Four start{a.nearness, a.red, a.green, a.blue};
    const Four toB{b.nearness - a.nearness, b.red - a.red, b.green - a.green, b.blue - a.blue};
    const Four toC{c.nearness - a.nearness, c.red - a.red, c.green - a.green, c.blue - a.blue};
    const float perArea = 1 / area;
    Four across{};
    Four down{};
    for (std::size_t k = 0; k < 4; ++k) {
        across[k] = (toB[k] * (c.y - a.y) - toC[k] * (b.y - a.y)) * perArea;
        down[k] = (toC[k] * (b.x - a.x) - toB[k] * (c.x - a.x)) * perArea;
    }

    const Point* top = a.y <= b.y ? &a : &b;
    const Point* bottom = a.y <= b.y ? &b : &a;
    const Point* const middle = c.y < top->y      ? std::exchange(top, &c)
                                : c.y > bottom->y ? std::exchange(bottom, &c)
                                                  : &c;
    const auto slope = [](const Point* from, const Point* to) {
        return (to->x - from->x) / (to->y - from->y + 1e-9F);
    };
    const float whole = slope(top, bottom);
    const float upper = slope(top, middle);
    const float lower = slope(middle, bottom);
    for (int row = firstPast(top->y, height_), end = firstPast(bottom->y, height_); row < end; ++row) {
        const float y = centreOf(row);
        const float one = top->x + (y - top->y) * whole;
        const float other =
            y < middle->y ? top->x + (y - top->y) * upper : middle->x + (y - middle->y) * lower;
        const int first = firstPast(std::min(one, other), width_);
        const int last = firstPast(std::max(one, other), width_);
        Four now{};
        for (std::size_t k = 0; k < 4; ++k) {
            now[k] = start[k] + across[k] * (centreOf(first) - a.x) + down[k] * (y - a.y);
        }
        for (int at = row * width_ + first; at < row * width_ + last; ++at) {
            if (now[0] > nearness_[at]) {
                nearness_[at] = now[0];
                pixels_[at] = packed(now[1], now[2], now[3]);
            }
            for (std::size_t k = 0; k < 4; ++k) {
                now[k] += across[k];
            }
        }
    }
}

void MeshRaster::smoothEdges(float gap)
{
    // Every colour has some green, and any two that meet differ in it.
    const auto isEdge = [&](std::size_t i, std::size_t j) {
        return static_cast<int>(std::abs(nearness_[i] - nearness_[j]) > gap) |
               static_cast<int>(std::abs(qGreen(pixels_[i]) - qGreen(pixels_[j])) > 20);
    };
    const auto soften = [&](std::size_t i, std::size_t j) {
        if (isEdge(i, j) != 0) {
            const QRgb one = pixels_[i];
            pixels_[i] = scaled(one, 192) + scaled(pixels_[j], 64);
            pixels_[j] = scaled(pixels_[j], 192) + scaled(one, 64);
        }
    };
    // Most stretches have no edge, and are passed over in vector instructions.
    constexpr std::size_t stretch = 32;
    for (std::size_t first = 0; first + stretch + width_ < pixels_.size(); first += stretch) {
        int edges = 0;
        for (std::size_t i = first; i < first + stretch; ++i) {
            edges += isEdge(i, i + 1) | isEdge(i, i + width_);
        }
        for (std::size_t i = first; edges > 0 && i < first + stretch; ++i) {
            soften(i, i + 1);
            soften(i, i + width_);
        }
    }
}

void MeshRaster::blend(int x, int y, float nearness, QRgb colour, float cover)
{
    const int at = y * width_ + x;
    if (cover > 0 && nearness >= nearness_[at]) {
        const auto share = static_cast<unsigned>(256 * std::min(cover, 1.0F));
        pixels_[at] = scaled(colour, share) + scaled(pixels_[at], 256 - share);
    }
}

void MeshRaster::line(Point a, Point b, float width, float opacity)
{
    // It is walked along whichever axis it is longer in, called x here.
    const bool steep = std::abs(b.y - a.y) > std::abs(b.x - a.x);
    if (steep) {
        std::swap(a.x, a.y);
        std::swap(b.x, b.y);
    }
    if (a.x > b.x) {
        std::swap(a, b);
    }
    const float slope = (b.y - a.y) / (b.x - a.x + 1e-9F);
    const float reach = width / 2 * std::sqrt(1 + slope * slope) + 0.5F;
    const QRgb colour = packed((a.red + b.red) / 2, (a.green + b.green) / 2, (a.blue + b.blue) / 2);
    const float nearness = std::max(a.nearness, b.nearness);
    const int along = steep ? height_ : width_;
    const int aside = steep ? width_ : height_;
    for (int x = firstPast(a.x, along), end = firstPast(b.x, along); x < end; ++x) {
        const float middle = a.y + (centreOf(x) - a.x) * slope;
        for (int y = firstPast(middle - reach, aside), last = firstPast(middle + reach, aside); y < last;
             ++y) {
            const float cover = std::min(reach - std::abs(centreOf(y) - middle), 1.0F) * opacity;
            blend(steep ? y : x, steep ? x : y, nearness, colour, cover);
        }
    }
}

void MeshRaster::dot(const Point& centre, float radius)
{
    const QRgb colour = packed(centre.red, centre.green, centre.blue);
    const float reach = radius + 0.5F;
    for (int y = firstPast(centre.y - reach, height_); y < firstPast(centre.y + reach, height_); ++y) {
        for (int x = firstPast(centre.x - reach, width_); x < firstPast(centre.x + reach, width_); ++x) {
            const float dx = centreOf(x) - centre.x;
            const float dy = centreOf(y) - centre.y;
            blend(x, y, centre.nearness, colour, reach - std::sqrt(dx * dx + dy * dy));
        }
    }
}

/// For a pixel whose centre is `depth` inside the outline.
inline void MeshRaster::coat(int at, float depth, QRgb fill, QRgb rim)
{
    const auto filled = static_cast<unsigned>(256 * std::clamp(depth - 0.4F, 0.0F, 1.0F));
    const auto covered = static_cast<unsigned>(256 * std::clamp(depth + 0.5F, 0.0F, 1.0F));
    pixels_[at] = scaled(fill, filled) + scaled(rim, covered - filled) + scaled(pixels_[at], 256 - covered);
}

void MeshRaster::convex(std::span<const Vec2> corners, QRgb fill, QRgb rim)
{
    struct Side {
        float across; ///< depth = across·x + down·y + offset
        float down;
        float offset;
        float perAcross;
    };
    thread_local std::vector<Side> sides;
    sides.clear();
    Bounds box;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 along = corners[i + 1 < corners.size() ? i + 1 : 0] - corners[i];
        const Vec2 inward = -perpendicular(along) / (length(along) + 1e-9) + Vec2{1e-7, 0};
        sides.push_back({static_cast<float>(inward.x), static_cast<float>(inward.y),
                         static_cast<float>(-timestep::dot(inward, corners[i])),
                         static_cast<float>(1 / inward.x)});
        box.include(corners[i]);
    }
    box = box.grown(0.5);
    for (int y = firstPast(static_cast<float>(box.y.low), height_),
             end = firstPast(static_cast<float>(box.y.high), height_);
         y < end; ++y) {
        // The stretch that is touched at all, and the part of it that is deep enough to be plain.
        std::array<float, 2> left{static_cast<float>(box.x.low), static_cast<float>(box.x.low)};
        std::array<float, 2> right{static_cast<float>(box.x.high), static_cast<float>(box.x.high)};
        for (const Side& side : sides) {
            for (std::size_t k = 0; k < 2; ++k) {
                const float x =
                    ((k == 0 ? -0.5F : 1.4F) - side.down * centreOf(y) - side.offset) * side.perAcross;
                left[k] = side.across > 0 ? std::max(left[k], x) : left[k];
                right[k] = side.across > 0 ? right[k] : std::min(right[k], x);
            }
        }
        const int last = firstPast(right[0], width_);
        const int plainFrom = firstPast(left[1], width_);
        const int plainTo = std::min(last, firstPast(right[1], width_));
        for (int x = firstPast(left[0], width_); x < last; ++x) {
            if (x == plainFrom && plainTo > x) {
                std::fill_n(&pixels_[y * width_ + x], plainTo - x, fill);
                x = plainTo - 1;
                continue;
            }
            float depth = 2;
            for (const Side& side : sides) {
                depth = std::min(depth, side.across * centreOf(x) + side.down * centreOf(y) + side.offset);
            }
            coat(y * width_ + x, depth, fill, rim);
        }
    }
}

void MeshRaster::disc(Vec2 centre, Vec2 mark, QRgb fill, QRgb rim)
{
    const auto radius = static_cast<float>(length(mark - centre));
    const auto x0 = static_cast<float>(centre.x);
    const auto y0 = static_cast<float>(centre.y);
    const float wayX = static_cast<float>(mark.x - centre.x) / (radius + 1e-9F);
    const float wayY = static_cast<float>(mark.y - centre.y) / (radius + 1e-9F);
    const int first = firstPast(x0 - radius - 0.5F, width_);
    const int last = firstPast(x0 + radius + 0.5F, width_);
    for (int y = firstPast(y0 - radius - 0.5F, height_), end = firstPast(y0 + radius + 0.5F, height_);
         y < end; ++y) {
        const float dy = centreOf(y) - y0;
        for (int x = first, row = y * width_; x < last; ++x) {
            const float dx = centreOf(x) - x0;
            const float fromSpoke =
                std::max(std::abs(dx * wayY - dy * wayX), radius / 2 - dx * wayX - dy * wayY);
            coat(row + x, std::min(radius - std::sqrt(dx * dx + dy * dy), 0.5F + fromSpoke), fill, rim);
        }
    }
}

void MeshRaster::paint(QPainter& painter)
{
    painter.drawImage(target_, QImage(reinterpret_cast<uchar*>(pixels_.data()), width_, height_,
                                      QImage::Format_ARGB32_Premultiplied));
}

} // namespace timestep
