#pragma once

#include "engine/math/interval.h"

#include <QPainter>
#include <span>
#include <vector>

namespace timestep {

/// Draws triangles, lines and dots into one image, each pixel keeping whichever is nearest. For tens of
/// thousands of them, this is many times quicker than asking QPainter for each.
class MeshRaster {
public:
    /// In pixels, with a colour from 0 to 255.
    struct Point {
        float x;
        float y;
        float nearness;
        float red;
        float green;
        float blue;
    };

    /// Takes the part of `pane` that is `used`, at `density` pixels to each of the pane's. Returns its
    /// corner.
    Vec2 start(const Bounds& used, const QRectF& pane, double density, bool hasDepth);
    void fill(const Point& a, const Point& b, const Point& c);
    /// Softens the stair-steps where a surface ends, changes colour, or passes in front of one more than
    /// `gap` behind.
    void smoothEdges(float gap);

    // These go over the surfaces that they are not behind.
    void line(Point a, Point b, float width, float opacity);
    void dot(const Point& centre, float radius);

    // These are flat, have a rim, and go over everything.
    void convex(std::span<const Vec2> corners, QRgb fill, QRgb rim); ///< clockwise, as y runs down
    void disc(Vec2 centre, Vec2 mark, QRgb fill, QRgb rim);

    void paint(QPainter& painter);

private:
    void blend(int x, int y, float nearness, QRgb colour, float cover);

    void coat(int at, float depth, QRgb fill, QRgb rim);

    QRectF target_;
    int width_ = 0;
    int height_ = 0;
    std::vector<QRgb> pixels_;
    std::vector<float> nearness_;
};

} // namespace timestep
