#pragma once

#include "engine/math/vec2.h"

#include <QImage>

#include <memory>
#include <vector>

namespace timestep {

/// A curve in pixels, and how to draw it.
struct Stroke {
    struct Pen {
        QRgb colour = 0;
        double width = 2;     ///< 0 for dots alone
        double dash = 0;      ///< the length of each dash; solid if 0
        double dotRadius = 0; ///< of a dot at each point

        bool operator==(const Pen&) const = default;
    };

    Pen pen;
    std::vector<Vec2> points;
};

/// Draws antialiased curves straight into an image. QPainter takes ten times as long over wide lines made
/// of thousands of short pieces, and far longer if they are dashed.
class CurveRaster {
public:
    /// `tile` is the part of the picture, at `pixelRatio`, whose corner is at `origin`. Only `clip` is drawn
    /// on. Both are in the picture's device pixels.
    CurveRaster(QImage& tile, QPoint origin, const QRect& clip, double pixelRatio);

    void draw(const Stroke& stroke);

private:
    void cover(Vec2 from, Vec2 to, double radius, double dash, double travelled);
    void blend(QRgb colour);

    QImage& tile_;
    QRect clip_; ///< within the tile
    Vec2 origin_;
    double ratio_;
    std::vector<std::uint8_t> coverage_;
    std::unique_ptr<std::uint32_t[]> touched_; ///< the pixels with any coverage
    std::size_t touchedCount_ = 0;
};

} // namespace timestep
