#include "ui/raster/pixels.h"

#include <QPaintEngine>
#include <QPainter>

namespace timestep {

std::optional<std::vector<Pixels>> pixelsOf(const QPainter& painter)
{
    const QPaintEngine& engine = *painter.paintEngine();
    const QTransform transform = painter.deviceTransform();
    auto* image = dynamic_cast<QImage*>(engine.paintDevice());
    if (image == nullptr || transform.isRotating()) {
        return std::nullopt;
    }
    const bool hasRedFirst =
        image->format() == QImage::Format_RGBA8888 || image->format() == QImage::Format_RGBX8888;
    if (!hasRedFirst && image->format() != QImage::Format_RGB32 &&
        image->format() != QImage::Format_ARGB32_Premultiplied) {
        return std::nullopt;
    }
    QRegion open = engine.systemClip().isEmpty() ? image->rect() : engine.systemClip() & image->rect();
    if (painter.hasClipping()) {
        open &= transform.mapRect(painter.clipBoundingRect()).toRect();
    }
    std::vector<Pixels> parts;
    for (const QRect& part : open) {
        parts.push_back({reinterpret_cast<QRgb*>(image->scanLine(part.y())) + part.x(),
                         static_cast<int>(image->bytesPerLine() / sizeof(QRgb)),
                         part.width(),
                         part.height(),
                         transform.m11(),
                         {transform.dx() - part.x(), transform.dy() - part.y()},
                         hasRedFirst});
    }
    return parts;
}

} // namespace timestep
