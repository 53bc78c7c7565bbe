#pragma once

#include "ui/graph/axis.h"
#include "ui/graph/curve_style.h"
#include "ui/raster/stroke.h"
#include "workbench/run/snapshot.h"

#include <QColor>
#include <QLineF>
#include <QPolygonF>
#include <QRegion>

namespace timestep {

/// Where a lane is on its curve now.
struct PlotMarker {
    QPointF at;
    CurveStyle style;
};

/// A note at the edge of the plot: a lane has left it, or a parameter was changed.
struct PlotNote {
    enum class Kind { LeftAbove, LeftBelow, Change };

    Kind kind;
    double x;
    QString text;
    QColor colour;

    bool operator==(const PlotNote&) const = default;
};

/// The straight line whose slope has been measured.
struct PlotChord {
    QLineF line;
    QColor colour;

    bool operator==(const PlotChord&) const = default;
};

/// One graph of one snapshot, worked out in pixels and ready to paint.
struct Plot {
    QRectF area;
    Axis x;
    Axis y;
    std::vector<Stroke> strokes; ///< back to front
    std::vector<PlotMarker> markers;
    std::vector<PlotNote> notes;
    std::vector<PlotChord> chords;
    QPolygonF shaded;             ///< the first lane's measured area
    std::optional<double> cursor; ///< the pixel column of the present time
    std::optional<double> probe;

    double pixelX(double value) const { return area.left() + x.fraction(value) * area.width(); }
    double pixelY(double value) const { return area.bottom() - y.fraction(value) * area.height(); }
    double timeAt(double pixel) const;
    Vec2 valueAt(QPointF pixel) const;
};

/// In pixels. Many measurements must not hide the curve, nor the curve a few.
inline double dotRadiusOf(const Measurements& data)
{
    return data.points.size() < 100 ? 3.2 : data.points.size() < 400 ? 1.8 : 1.1;
}

/// `previous` is the same graph a frame ago, whose axes are kept if they will do.
Plot makePlot(const Snapshot& snapshot, std::size_t graph, const QRectF& area, const Plot& previous);

/// What must be painted again to turn one into the other, given that their axes are the same.
QRegion difference(const Plot& before, const Plot& after);

/// The two ends of each, or none if there are too many to be seen.
std::vector<std::vector<Vec2>> errorBarsOf(const Measurements& data);

/// No more than can be told apart.
std::vector<Vec2> thinned(const std::vector<Vec2>& points);

} // namespace timestep
