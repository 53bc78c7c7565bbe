#pragma once

#include "ui/graph/axis.h"

#include <QImage>
#include <QPainter>
#include <functional>
#include <optional>

namespace timestep {

/// A still graph in its own units, which can be painted at any size, on the screen or on paper.
struct Chart {
    struct Series {
        std::vector<Vec2> points;
        QColor colour;
        double width = 2; ///< of the line; none if 0
        double dash = 0;
        double dotRadius = 0;
        std::optional<std::size_t> marker; ///< the lane whose shape the dots have
    };
    struct Remark {
        Vec2 at;
        QString text;
        QColor colour;
    };

    QString title;
    QString xTitle;
    Axis x;
    Axis y;
    QImage heat; ///< behind everything, over the whole plot
    std::vector<Series> series;
    std::vector<Remark> remarks;
    QString yTitle; ///< up the side, where the title does not name that axis

    /// Round axes about the series.
    void fitAxes(bool logX, bool logY);
};

/// Where its plot goes, inside its titles and numbers.
QRectF plotAreaOf(const Chart& chart, const QRectF& area);
void paintChart(QPainter& painter, const Chart& chart, const QRectF& area);

struct LegendItem {
    QString text;
    QColor colour;
    std::optional<std::size_t> marker; ///< a line if there is none
    double dash = 0;
    bool isSwatch = false; ///< a step of a colour scale
};

/// In rows from the top of `area`. Returns their height.
double paintLegend(QPainter& painter, const std::vector<LegendItem>& items, const QRectF& area);

/// What `paint` returns, with nothing to show for it.
double heightPainted(const std::function<double(QPainter&)>& paint);

/// Charts that belong together.
struct Sheet {
    std::vector<Chart> charts;
    int columns = 1;
    std::vector<LegendItem> legend;
};

/// Returns the area of each chart.
std::vector<QRectF> paintSheet(QPainter& painter, const Sheet& sheet, const QRectF& area);

} // namespace timestep
