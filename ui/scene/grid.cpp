#include "ui/scene/grid.h"

#include "ui/theme/theme.h"
#include "workbench/text/round.h"
#include "workbench/text/write_number.h"

namespace timestep {
namespace {

struct GridLine {
    double metres;
    int pixel;
};

std::vector<GridLine> gridLines(const Camera& camera, Qt::Orientation axis)
{
    const bool across = axis == Qt::Horizontal;
    if (!(across ? measuresX : measuresY)(camera.space())) {
        return {};
    }
    const double leastApart = camera.space() == Frame::Space::Line ? 64 : 36; // pixels
    const Bounds visible = camera.visible();
    std::vector<GridLine> lines;
    for (const double metres :
         multiplesWithin(across ? visible.x : visible.y,
                         roundUp(leastApart / (across ? camera.scale().x : camera.scale().y)))) {
        const double pixel = across ? camera.toPixels({metres, visible.y.low}).x()
                                    : camera.toPixels({visible.x.low, metres}).y();
        lines.push_back({metres, qRound(pixel - 0.5)});
    }
    return lines;
}

QString distanceText(double metres)
{
    const bool far = std::abs(metres) >= 1000;
    return qt(withUnit(numberText(far ? metres / 1000 : metres, 6), far ? "km" : "m"));
}

} // namespace

void paintGrid(QPainter& painter, const Camera& camera, const QColor& faint, const QColor& atZero)
{
    const QRect pane = camera.pane().toRect();
    const auto colour = [&](const GridLine& line) { return line.metres == 0 ? atZero : faint; };
    for (const GridLine& line : gridLines(camera, Qt::Horizontal)) {
        painter.fillRect(line.pixel, pane.top(), 1, pane.height(), colour(line));
    }
    for (const GridLine& line : gridLines(camera, Qt::Vertical)) {
        painter.fillRect(pane.left(), line.pixel, pane.width(), 1, colour(line));
    }
}

void paintScaleBelow(QPainter& painter, const Camera& camera)
{
    const QRectF pane = camera.pane();
    painter.setFont(typeface(Type::Small));
    painter.setPen(theme().muted);
    const std::vector<GridLine> lines = gridLines(camera, Qt::Horizontal);
    double widest = 0;
    for (const GridLine& line : lines) {
        widest = std::max<double>(widest, painter.fontMetrics().horizontalAdvance(distanceText(line.metres)));
    }
    // Where the numbers would crowd, every second or third line has one, counting from zero.
    const double every =
        lines.size() < 2 ? 1 : std::ceil((widest + 2 * gap) / std::max(1, lines[1].pixel - lines[0].pixel));
    for (const GridLine& line : lines) {
        const double index =
            lines.size() < 2 ? 0 : std::round(line.metres / (lines[1].metres - lines[0].metres));
        const QString text = distanceText(line.metres);
        const double half = painter.fontMetrics().horizontalAdvance(text) / 2.0;
        if (std::fmod(index, every) == 0 && line.pixel - half >= pane.left() - gap / 2.0 &&
            line.pixel + half <= pane.right() + gap / 2.0) {
            painter.drawText(QPointF(line.pixel - half, pane.bottom() + 16), text);
        }
    }
}

void paintScaleBeside(QPainter& painter, const Camera& camera)
{
    const QRectF pane = camera.pane();
    painter.setFont(typeface(Type::Small));
    painter.setPen(theme().muted);
    for (const GridLine& line : gridLines(camera, Qt::Vertical)) {
        if (line.pixel > pane.top() + 4) {
            painter.drawText(
                QRectF(pane.left() - 106, line.pixel - 10, 100, 20), Qt::AlignRight | Qt::AlignVCenter,
                distanceText(camera.space() == Frame::Space::Hanging ? -line.metres : line.metres));
        }
    }
}

} // namespace timestep
