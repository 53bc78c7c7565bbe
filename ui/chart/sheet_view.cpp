#include "ui/chart/sheet_view.h"

#include "ui/graph/plot.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace timestep {

void SheetView::showSheet(Sheet sheet)
{
    sheet_ = std::move(sheet);
    update();
}

void SheetView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme().canvas);
    paintSheet(painter, sheet_, rect().adjusted(gap, gap, -gap, -gap));
}

void addMeasurements(Chart& chart, const Measurements& data)
{
    for (const std::vector<Vec2>& bar : errorBarsOf(data)) {
        chart.series.push_back({bar, theme().muted, 1});
    }
    chart.series.push_back({thinned(data.points), theme().ink, 0, 0, dotRadiusOf(data)});
}

} // namespace timestep
