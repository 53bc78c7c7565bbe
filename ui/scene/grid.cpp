#include "ui/scene/grid.h"

#include "engine/math/round.h"
#include "engine/text/write_number.h"
#include "ui/theme/theme.h"

namespace timestep {
namespace {

std::vector<double> gridValues(const Camera& camera, Interval range)
{
    constexpr double leastPixelsApart = 64;
    return multiplesWithin(range, roundUp(leastPixelsApart / camera.scale()));
}

} // namespace

void paintGrid(QPainter& painter, const Camera& camera)
{
    const QRect pane = camera.pane().toRect();
    const Bounds visible = camera.visible();
    const auto colour = [](double value) { return value == 0 ? theme().border : theme().grid; };
    for (const double x : gridValues(camera, visible.x)) {
        painter.fillRect(qRound(camera.toPixels({x, visible.y.low}).x() - 0.5), pane.top(), 1, pane.height(),
                         colour(x));
    }
    if (camera.space() == Frame::Space::Plane) {
        for (const double y : gridValues(camera, visible.y)) {
            painter.fillRect(pane.left(), qRound(camera.toPixels({visible.x.low, y}).y() - 0.5), pane.width(),
                             1, colour(y));
        }
    }
}

void paintScale(QPainter& painter, const Camera& camera)
{
    const QRectF pane = camera.pane();
    const Bounds visible = camera.visible();
    painter.setFont(typeface(Type::Small));
    painter.setPen(theme().muted);
    double free = pane.left() - gap;
    for (const double x : gridValues(camera, visible.x)) {
        const QString text = qt(withUnit(numberText(x, 9), "m"));
        const double width = painter.fontMetrics().horizontalAdvance(text);
        const double left = camera.toPixels({x, visible.y.low}).x() - width / 2;
        if (left >= free && left + width <= pane.right() + gap / 2.0) {
            painter.drawText(QPointF(left, pane.bottom() + 16), text);
            free = left + width + gap;
        }
    }
}

} // namespace timestep
