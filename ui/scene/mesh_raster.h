#pragma once

#include <QImage>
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

    void start(QSize size);
    void fill(const Point& a, const Point& b, const Point& c);
    /// Softens the stair-steps where a surface ends, or passes in front of one more than `gap` behind.
    void smoothEdges(float gap);

    // These go over the surfaces that they are not behind.
    void line(Point a, Point b, float width, float opacity);
    void dot(const Point& centre, float radius);

    /// It shares the raster's memory, so it lasts until the next `start`.
    QImage image();

private:
    void blend(int x, int y, float nearness, QRgb colour, float cover);

    int width_ = 0;
    int height_ = 0;
    std::vector<QRgb> pixels_;
    std::vector<float> nearness_;
};

} // namespace timestep
