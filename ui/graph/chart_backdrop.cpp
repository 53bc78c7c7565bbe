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
QCategoryAxis* chartAxis(const Axis& axis)
{
    constexpr double slack = 1e-4; // a label exactly at an end is dropped
    auto* made = new QCategoryAxis;
    made->setRange(-slack, 1 + slack);
    made->setStartValue(-1);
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

} // namespace

ChartBackdrop::ChartBackdrop(const Look& look, const Axis& x, const Axis& y) : look_(look)
{
    const QRectF& plotArea = look.plotArea;
    QGraphicsScene scene;
    scene.setItemIndexMethod(QGraphicsScene::NoIndex);
    auto* chart = new QChart;
    scene.addItem(chart);
    chart->legend()->hide();
    chart->setBackgroundVisible(false);
    chart->setMargins({});
    chart->layout()->setContentsMargins(0, 0, 0, 0);
    if (look.labelX) {
        chart->addAxis(chartAxis(x), Qt::AlignBottom);
    }
    chart->addAxis(chartAxis(y), Qt::AlignLeft);
    chart->resize(look.size);
    // setPlotArea() leaves the axes where they were, so the margins are set to bring the area into place.
    chart->layout()->activate();
    const QRectF natural = chart->plotArea();
    chart->layout()->setContentsMargins(plotArea.left() - natural.left(), plotArea.top() - natural.top(),
                                        natural.right() - plotArea.right(),
                                        natural.bottom() - plotArea.bottom());
    chart->layout()->activate();

    const QRect plot = plotArea.toRect();
    const QRect beside(0, 0, plot.left(), look.size.height());
    const QRect below(0, plot.bottom() + 1, look.size.width(),
                      look.labelX ? look.size.height() - plot.bottom() : 0);
    for (const QRect& margin : {beside, below}) {
        QImage image(margin.size() * look.pixelRatio, QImage::Format_RGB32);
        if (!image.isNull()) {
            image.setDevicePixelRatio(look.pixelRatio);
            image.fill(theme().canvas);
            QPainter painter(&image);
            scene.render(&painter, QRect({}, margin.size()), margin);
            painter.end();
            scales_.emplace_back(margin.topLeft(), image);
        }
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
        painter.drawImage(corner, image);
    }
    for (const QRectF& line : grid_) {
        painter.fillRect(line, theme().grid);
    }
}

} // namespace timestep
