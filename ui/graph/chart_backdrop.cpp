#include "ui/graph/chart_backdrop.h"

#include "ui/theme/theme.h"

#include <QCategoryAxis>
#include <QChart>
#include <QGraphicsLayout>

namespace timestep {
namespace {

/// Ticks are given as fractions with ready-made labels, which keeps Qt Charts clear of the ranges that it
/// blanks or freezes on, and of its own number formats.
QCategoryAxis* chartAxis(const Axis& axis, bool labelled, bool gridded)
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
    made->setLabelsVisible(labelled);
    made->setLabelsFont(typeface(Type::Small));
    made->setLabelsColor(theme().muted);
    made->setGridLineVisible(gridded);
    made->setGridLinePen(QPen(theme().grid));
    made->setLineVisible(false);
    return made;
}

} // namespace

ChartBackdrop::ChartBackdrop(QSize size, const QRectF& plotArea, const Axis& x, const Axis& y, bool labelX,
                             bool gridX)
{
    scene_.setItemIndexMethod(QGraphicsScene::NoIndex);
    auto* chart = new QChart;
    scene_.addItem(chart);
    chart->legend()->hide();
    chart->setBackgroundVisible(false);
    chart->setMargins({});
    chart->layout()->setContentsMargins(0, 0, 0, 0);
    if (labelX || gridX) {
        chart->addAxis(chartAxis(x, labelX, gridX), Qt::AlignBottom);
    }
    chart->addAxis(chartAxis(y, true, true), Qt::AlignLeft);
    chart->resize(size);
    // setPlotArea() leaves the axes where they were, so the margins are set to bring the area into place.
    chart->layout()->activate();
    const QRectF natural = chart->plotArea();
    chart->layout()->setContentsMargins(plotArea.left() - natural.left(), plotArea.top() - natural.top(),
                                        natural.right() - plotArea.right(),
                                        natural.bottom() - plotArea.bottom());
    chart->layout()->activate();
}

} // namespace timestep
