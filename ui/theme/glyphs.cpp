#include "ui/theme/glyphs.h"

#include <QFile>
#include <QGlyphRun>
#include <QPixmapCache>
#include <QRawFont>
#include <QSvgRenderer>

#include <numbers>

namespace timestep {
namespace {

/// Corners at `radius` from the centre, the first straight up; every second one at `innerRadius`.
QPolygonF star(QPointF centre, int corners, double radius, double innerRadius)
{
    QPolygonF points;
    for (int i = 0; i < corners; ++i) {
        const double angle = 2 * std::numbers::pi * i / corners;
        points << centre + QPointF(std::sin(angle), -std::cos(angle)) * (i % 2 == 0 ? radius : innerRadius);
    }
    return points;
}

} // namespace

void drawIcon(QPainter& painter, const QString& name, const QRectF& box, const QColor& colour)
{
    const QSize pixels = (box.size() * std::abs(painter.deviceTransform().m11())).toSize();
    const QString key = name + colour.name() + QString::number(pixels.width());
    QPixmap pixmap;
    if (QFile file(":/icons/" + name + ".svg");
        !QPixmapCache::find(key, &pixmap) && file.open(QFile::ReadOnly)) {
        pixmap = QPixmap(pixels);
        pixmap.fill(Qt::transparent);
        QPainter onPixmap(&pixmap);
        QSvgRenderer(file.readAll().replace("currentColor", colour.name().toLatin1())).render(&onPixmap);
        onPixmap.end();
        QPixmapCache::insert(key, pixmap);
    }
    painter.drawPixmap(box.toRect(), pixmap);
}

void drawMarker(QPainter& painter, std::size_t laneColour, QPointF centre, double radius, const QColor& fill)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(fill);
    const double r = radius;
    switch (laneColour) {
    case 0:
        painter.drawPolygon(star(centre + QPointF(0, 0.25 * r), 3, 1.3 * r, 1.3 * r));
        break;
    case roundMarker:
        painter.drawEllipse(centre, r, r);
        break;
    case 2:
        painter.drawRect(QRectF(centre - QPointF(r, r) * 0.9, QSizeF(r, r) * 1.8));
        break;
    case 3:
        painter.drawPolygon(star(centre, 4, 1.25 * r, 1.25 * r));
        break;
    case 4:
        painter.drawPolygon(star(centre - QPointF(0, 0.25 * r), 3, -1.3 * r, -1.3 * r));
        break;
    default:
        painter.drawPolygon(star(centre, 10, 1.4 * r, 0.65 * r));
    }
    painter.restore();
}

void drawBox(QPainter& painter, const QRectF& box, const QColor& fill, const QColor& outline, double radius)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(outline.isValid() ? QPen(outline) : QPen(Qt::NoPen));
    painter.setBrush(fill.isValid() ? QBrush(fill) : QBrush());
    const double inset = outline.isValid() ? 0.5 : 0;
    painter.drawRoundedRect(box.adjusted(inset, inset, -inset, -inset), radius, radius);
    painter.restore();
}

void drawFigures(QPainter& painter, QPointF anchor, const QString& text, Qt::AlignmentFlag side)
{
    // Qt 6.4 cannot ask a font for its tabular figures, so the glyphs are placed one by one.
    const QRawFont font = QRawFont::fromFont(painter.font());
    QList<quint32> glyphs = font.glyphIndexesForString(text + u'0');
    const QList<QPointF> advances = font.advancesForGlyphIndexes(glyphs);
    glyphs.removeLast();

    QList<QPointF> positions;
    double x = 0;
    for (qsizetype i = 0; i < glyphs.size(); ++i) {
        const double cell = (text[i].isDigit() ? advances.last() : advances[i]).x();
        positions << QPointF(x + (cell - advances[i].x()) / 2, 0);
        x += cell;
    }
    QGlyphRun run;
    run.setRawFont(font);
    run.setGlyphIndexes(glyphs);
    run.setPositions(positions);
    const double baseline = std::round(anchor.y() + 0.36 * font.pixelSize());
    painter.drawGlyphRun(QPointF(anchor.x() - (side == Qt::AlignRight ? x : 0), baseline), run);
}

void drawArrowhead(QPainter& painter, QPointF tip, QPointF direction, double size, const QColor& colour)
{
    const QPointF base = tip - direction * size;
    const QPointF across = QPointF(-direction.y(), direction.x()) * (0.5 * size);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF{tip, base + across, base - across});
}

} // namespace timestep
