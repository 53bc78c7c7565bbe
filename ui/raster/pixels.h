#pragma once

#include "engine/math/vec2.h"

#include <QRect>
#include <QRgb>
#include <algorithm>
#include <optional>
#include <vector>

class QPainter;

namespace timestep {

/// A rectangle of the pixels that a painter is drawing on, to be written directly where QPainter is too slow.
struct Pixels {
    QRgb* corner;
    int stride;
    int width;
    int height;
    double scale;     ///< pixels for each of the painter's units
    Vec2 origin;      ///< where the painter's origin is, from the corner
    bool hasRedFirst; ///< as in a browser

    /// With its channels in these pixels' order.
    QRgb own(QRgb colour) const
    {
        return hasRedFirst ? qRgba(qBlue(colour), qGreen(colour), qRed(colour), qAlpha(colour)) : colour;
    }
    Vec2 place(Vec2 point) const { return origin + point * scale; }
    QRgb* row(int y) const { return corner + static_cast<std::ptrdiff_t>(y) * stride; }
};

/// All that the painter's clip lets through. Nothing if it draws on paper, or is turned.
std::optional<std::vector<Pixels>> pixelsOf(const QPainter& painter);

/// `share` out of 256 of each of the four channels, two at a time.
inline QRgb scaled(QRgb colour, unsigned share)
{
    return ((colour & 0xff00ffU) * share >> 8U & 0xff00ffU) |
           ((colour >> 8U & 0xff00ffU) * share & 0xff00ff00U);
}

/// `colour` over an opaque pixel, of which it covers `cover` out of 255.
inline QRgb laidOver(QRgb under, QRgb colour, unsigned cover)
{
    const unsigned share = (cover + 1) * (qAlpha(colour) + 1U) >> 8U;
    const auto mix = [&](unsigned mask) {
        return ((colour & mask) * share + (under & mask) * (256 - share)) >> 8U & mask;
    };
    return 0xff000000 | mix(0xff00ff) | mix(0x00ff00);
}

} // namespace timestep
