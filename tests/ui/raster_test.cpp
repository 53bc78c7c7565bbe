#include "tests/support/suite.h"
#include "ui/raster/stroke.h"
#include "ui/raster/wash.h"

#include <QPainter>
#include <numbers>

namespace timestep {

class RasterTest : public QObject {
    Q_OBJECT

    /// How many whole pixels of black `paint` puts on white.
    static double inkOf(double scale, const QRect& clip, const std::function<void(QPainter&)>& paint)
    {
        QImage image(200, 200, QImage::Format_RGB32);
        image.fill(Qt::white);
        QPainter painter(&image);
        painter.scale(scale, scale);
        painter.setClipRect(clip);
        paint(painter);
        double ink = 0;
        for (int i = 0; i < 200 * 200; ++i) {
            ink += 1 - qGreen(image.pixel(i % 200, i / 200)) / 255.0;
        }
        return ink / (scale * scale);
    }

private slots:
    void aStrokeCoversItsAreaOnce()
    {
        const Stroke doubledBack{{qRgba(0, 0, 0, 127), 4}, {{10, 10}, {70, 90}, {10, 10}}};
        for (const double scale : {0.75, 1.0, 2.0}) {
            COMPARE_NEAR(
                inkOf(scale, {0, 0, 100, 100}, [&](QPainter& painter) { paintStroke(painter, doubledBack); }),
                (100 * 4 + std::numbers::pi * 4) / 2, 4);
        }
    }

    void aWashCoversItsAreaInsideTheClip()
    {
        const auto wash = [](QPainter& painter) {
            paintWash(painter, {{{0, 0}, {80, 0}, {-20000, 20080}, {0, 80}}}, QColor(0, 0, 0, 127));
        };
        for (const double scale : {1.0, 2.0}) {
            COMPARE_NEAR(inkOf(scale, {0, 0, 100, 100}, wash), 80.0 * 80 / 2 / 2, 16);
            COMPARE_NEAR(inkOf(scale, {40, 0, 60, 100}, wash), 40.0 * 40 / 2 / 2, 4);
        }
    }
};

TIMESTEP_SUITE(RasterTest)

} // namespace timestep

#include "raster_test.moc"
