#include "ui/graph/chart_backdrop.h"

#include "ui/theme/theme.h"

#include <QCategoryAxis>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QPainter>
#include <cmath>

namespace timestep {
namespace {

/// Ticks are given as fractions with ready-made labels, which keeps Qt Charts clear of the ranges that it
/// blanks or freezes on, and of its own number formats.
QCategoryAxis* chartAxis(const Axis& axis, double overhang)
{
    auto* made = new QCategoryAxis;
    made->setRange(-overhang, 1 + overhang);
    made->setStartValue(-1 - overhang);
    made->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    for (const Tick& tick : axis.ticks) {
        made->append(qt(tick.label), tick.fraction);
    }
    made->setTruncateLabels(false);
    made->setLabelsFont(typeface(Type::Small));
    made->setLabelsColor(theme().muted);
    made->setGridLineVisible(false);
    made->setLineVisible(false);
    return made;
}

/// The part `margin` of a chart with one axis, along `side` of `plot`.
QImage scaleImage(const Axis& axis, Qt::AlignmentFlag side, QRectF plot, const QRect& margin,
                  double pixelRatio)
{
    // A chart drops a label that sticks out past an end, and squeezes an axis that takes much of it, which
    // would move the labels off their ticks. So this one is much larger than what is shown.
    constexpr double spare = 400;
    const bool isBelow = side == Qt::AlignBottom;
    const double overhang = spare / (isBelow ? plot.width() : plot.height());
    plot.adjust(isBelow ? -spare : 0, -spare, spare, isBelow ? 0 : spare);
    QGraphicsScene scene;
    scene.setItemIndexMethod(QGraphicsScene::NoIndex);
    auto* chart = new QChart;
    scene.addItem(chart);
    chart->legend()->hide();
    chart->setBackgroundVisible(false);
    chart->setMargins({});
    chart->layout()->setContentsMargins(0, 0, 0, 0);
    chart->addAxis(chartAxis(axis, overhang), side);
    chart->setGeometry(plot.adjusted(-spare, -spare, spare, spare));

    // setPlotArea() leaves the axis where it was, so the margins are set to bring the area into place.
    chart->layout()->activate();
    const QRectF natural = chart->plotArea().translated(chart->pos());
    chart->layout()->setContentsMargins(plot.left() - natural.left(), plot.top() - natural.top(),
                                        natural.right() - plot.right(), natural.bottom() - plot.bottom());
    chart->layout()->activate();

    QImage image((margin.size() * pixelRatio).expandedTo({1, 1}), QImage::Format_RGB32);
    image.fill(theme().canvas);
    QPainter painter(&image);
    painter.scale(pixelRatio, pixelRatio);
    scene.render(&painter, QRect({}, margin.size()), margin);
    return image;
}

} // namespace

ChartBackdrop::ChartBackdrop(const Look& look, const Axis& x, const Axis& y) : look_(look)
{
    const QRectF& plotArea = look.plotArea;
    const QRect plot = plotArea.toRect();
    const QRect beside(0, 0, plot.left(), plot.bottom() + gap - 2);
    scales_.emplace_back(beside.topLeft(), scaleImage(y, Qt::AlignLeft, plotArea, beside, look.pixelRatio));
    if (const QRect below(QPoint(0, beside.bottom()), QSize(look.size.width(), 2 * gap)); look.labelX) {
        scales_.emplace_back(below.topLeft(),
                             scaleImage(x, Qt::AlignBottom, plotArea, below, look.pixelRatio));
    }
    for (const Tick& tick : y.ticks) {
        grid_.emplace_back(plot.left(), std::floor(plotArea.bottom() - tick.fraction * plot.height()),
                           plot.width(), 1);
    }
    for (const Tick& tick : look.gridX ? x.ticks : std::vector<Tick>()) {
        grid_.emplace_back(std::floor(plot.left() + tick.fraction * plot.width()), plot.top(), 1,
                           plot.height());
    }
}

void ChartBackdrop::paint(QPainter& painter) const
{
    for (const auto& [corner, image] : scales_) {
        painter.drawImage(QRectF(corner, QSizeF(image.size()) / look_.pixelRatio), image);
    }
    for (const QRectF& line : grid_) {
        painter.fillRect(line, theme().grid);
    }
}

} // namespace timestep
