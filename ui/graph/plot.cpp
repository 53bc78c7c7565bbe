#include "ui/graph/plot.h"

#include "engine/text/text.h"
#include "engine/text/write_number.h"
#include "ui/theme/theme.h"

#include <QRegion>

namespace timestep {
namespace {

using Side = Interval Bounds::*;
using Coordinate = double Vec2::*;

/// What a linear axis should cover. A runaway lane gets some room while it is still near the others, and
/// then none, so that it never flattens them.
Interval valuesToShow(const Snapshot& snapshot, const std::vector<Curve>& curves, Side side)
{
    const auto isRunaway = [&](const Curve& curve) {
        return !curve.exact && snapshot.lanes[curve.lane].runaway;
    };
    const bool allRunaway = std::ranges::all_of(snapshot.lanes, &LaneShot::runaway);
    Interval calm;
    Interval leastRunaway;
    for (const Curve& curve : curves) {
        const Interval extent = curve.extent.*side;
        if (!isRunaway(curve)) {
            calm.include(extent);
        } else if (!extent.empty() &&
                   (leastRunaway.empty() || extent.magnitude() < leastRunaway.magnitude())) {
            leastRunaway = extent;
        }
    }
    calm.include(allRunaway ? leastRunaway : Interval());

    const Interval room{-3 * calm.magnitude(), 3 * calm.magnitude()};
    Interval values = calm;
    for (const Curve& curve : curves) {
        const Interval extent = curve.extent.*side;
        if (isRunaway(curve) && !extent.empty() && extent.magnitude() < 10 * room.high) {
            values.include({room.clamp(extent.low), room.clamp(extent.high)});
        }
    }
    return values;
}

/// What a logarithmic axis should cover: sizes within twelve powers of ten of the exact solution's, or
/// sixteen below the largest.
Interval sizesToShow(const std::vector<Curve>& curves, Side side, Coordinate coordinate)
{
    Interval sizes;
    double exact = 0;
    for (const Curve& curve : curves) {
        const Interval extent = curve.extent.*side;
        exact = std::max(exact, curve.exact ? extent.magnitude() : 0);
        if (extent.magnitude() > 0) {
            sizes.include({extent.low > 0 ? extent.low : extent.magnitude(), extent.magnitude()});
        }
        for (const Vec2& point : curve.points) {
            sizes.low = point.*coordinate != 0 ? std::min(sizes.low, std::abs(point.*coordinate)) : sizes.low;
        }
    }
    if (sizes.empty()) {
        return sizes;
    }
    const Interval limits =
        exact > 0 ? Interval{exact * 1e-12, exact * 1e12} : Interval{sizes.high * 1e-16, sizes.high};
    return {std::max(1e-200, limits.clamp(sizes.low)), std::max(1e-200, limits.clamp(sizes.high))};
}

int divisionsIn(double pixels, double pixelsEach)
{
    return std::clamp(static_cast<int>(pixels / pixelsEach), 2, 12);
}

void fitAxes(Plot& plot, const Snapshot& snapshot, std::size_t graph, const Plot& previous)
{
    const GraphSpec& spec = snapshot.request.view.graphs[graph];
    const std::vector<Curve>& curves = snapshot.graphs[graph];
    const auto fit = [&](bool log, Side side, Coordinate coordinate, const Axis& before, int divisions) {
        return log ? logAxis(sizesToShow(curves, side, coordinate), before, divisions)
                   : linearAxis(valuesToShow(snapshot, curves, side), before, divisions);
    };
    plot.y =
        fit(spec.logY, &Bounds::y, &Vec2::y, previous.y, std::min(8, divisionsIn(plot.area.height(), 24)));
    plot.x = spec.againstTime()
                 ? timeAxis(snapshot.request.window, divisionsIn(plot.area.width(), 56))
                 : fit(spec.logX, &Bounds::x, &Vec2::x, previous.x, divisionsIn(plot.area.width(), 48));
}

Vec2 toPixels(const Plot& plot, Vec2 point)
{
    constexpr Interval drawable{-1e7, 1e7};
    return {drawable.clamp(plot.pixelX(point.x)), drawable.clamp(plot.pixelY(point.y))};
}

Stroke makeStroke(const Plot& plot, const Snapshot& snapshot, const Curve& curve, bool faded)
{
    const QColor colour = theme().lanes[snapshot.lanes[curve.lane].colour];
    Stroke stroke{.pen = {.colour = withAlpha(colour, faded ? 0.4 : 1).rgba(), .dash = dashOf(curve.order)}};
    stroke.points.reserve(curve.points.size());
    for (const Vec2 point : curve.points) {
        stroke.points.push_back(toPixels(plot, point));
    }
    if (curve.exact) {
        stroke.pen = {.colour = withAlpha(theme().ghost, 0.5).rgba(), .width = 5};
    } else if (snapshot.request.view.shows(Layer::Dots) && curve.hasEveryStep) {
        stroke.pen.width = 1.2;
        stroke.pen.dotRadius = 2.2;
    }
    return stroke;
}

void noteExit(Plot& plot, const Stroke& stroke, const LaneShot& lane)
{
    const auto isOutside = [&](Vec2 point) {
        return point.y < plot.area.top() - 1 || point.y > plot.area.bottom() + 1;
    };
    const auto exit = std::ranges::find_if(stroke.points, isOutside);
    if (exit == stroke.points.end()) {
        return;
    }
    const std::string text = lane.status == Status::Diverged ? lane.name + " " + lane.ending : lane.name;
    plot.notes.push_back({exit->y < plot.area.top() ? PlotNote::Kind::LeftAbove : PlotNote::Kind::LeftBelow,
                          std::round(std::clamp(exit->x, plot.area.left() + gap, plot.area.right())),
                          qt(text), theme().lanes[lane.colour]});
}

std::string describeInput(const Input& input, const LessonSpec& lesson)
{
    std::vector<std::string> parts;
    if (const auto* changes = std::get_if<Parameters>(&input.action)) {
        for (const auto& [key, value] : *changes) {
            const ParameterSpec& spec = lesson.parameter(key);
            parts.push_back(spec.hasLines ? spec.label : tr("{} {}", spec.label, spec.text(value)));
        }
        return joined(parts, ", ");
    }
    const auto* drag = std::get_if<Drag>(&input.action);
    return drag == nullptr         ? tr("Keys")
           : drag->handle == "cut" ? tr("Cut")
           : drag->handle == "pin" ? tr("Pin")
                                   : tr("Dragged");
}

/// A mark for each burst of inputs, at its last, which has the value that stayed.
void noteInputs(Plot& plot, const Snapshot& snapshot, bool labelled)
{
    const InputLog& inputs = snapshot.request.experiment->inputs;
    const double nearby = 12 * plot.x.range.size() / plot.area.width();
    std::size_t count = inputs.countUpTo(plot.x.range.high);
    for (double lastSeen = std::numeric_limits<double>::infinity();
         count > 0 && inputs[count - 1].t >= plot.x.range.low;) {
        const Input& input = inputs[count - 1];
        if (lastSeen - input.t > 2 * nearby && !std::holds_alternative<KeyChange>(input.action)) {
            plot.notes.push_back({PlotNote::Kind::Change, std::round(plot.pixelX(input.t)),
                                  labelled ? qt(describeInput(input, snapshot.lesson())) : QString(),
                                  theme().muted});
        }
        lastSeen = input.t;
        count = std::min(count - 1, inputs.countUpTo(input.t - nearby));
    }
}

void addMeasure(Plot& plot, const Curve& curve, const GraphSpec& spec, std::size_t colour)
{
    const auto place = [&](Vec2 point) {
        const Vec2 pixel = toPixels(plot, point);
        return QPointF(std::clamp(pixel.x, -2e4, 2e4), std::clamp(pixel.y, -2e4, 2e4));
    };
    const Measure& measure = *curve.measured;
    plot.chords.push_back({{place(measure.from), place(measure.to)}, colour});
    if (plot.chords.size() > 1 || spec.logY) {
        return;
    }
    plot.shaded << place({measure.from.x, 0}) << place(measure.from);
    for (std::size_t i = 0; i < curve.points.size(); ++i) {
        const double t = spec.againstTime() ? curve.points[i].x : curve.timeOfPoint(i);
        if (spec.measured.contains(t) && (!spec.againstTime() || t < measure.to.x)) {
            plot.shaded << place(curve.points[i]);
        }
    }
    plot.shaded << place(measure.to) << place({measure.to.x, 0});
}

QRect around(const Bounds& bounds, const QRectF& area)
{
    constexpr double margin = 9; // the widest line or marker
    const QRectF box(QPointF(bounds.x.low, bounds.y.low), QPointF(bounds.x.high, bounds.y.high));
    return bounds.x.empty() ? QRect()
                            : (box.adjusted(-margin, -margin, margin, margin) &
                               area.adjusted(-margin, -margin, margin, margin))
                                  .toAlignedRect();
}

void includeChange(Bounds& changed, const Stroke& a, const Stroke& b)
{
    const auto same = a.pen == b.pen ? std::ranges::mismatch(a.points, b.points).in1 - a.points.begin() : 0;
    if (same == std::ssize(a.points) && same == std::ssize(b.points)) {
        return;
    }
    for (const Stroke* stroke : {&a, &b}) {
        std::for_each(stroke->points.begin() + std::max<std::ptrdiff_t>(0, same - 1), stroke->points.end(),
                      [&](Vec2 point) { changed.include(point); });
    }
}

} // namespace

double Plot::timeAt(double pixel) const
{
    return x.range.clamp(x.range.low + (pixel - area.left()) / area.width() * x.range.size());
}

double dashOf(std::size_t order)
{
    constexpr std::array<double, GraphSpec::mostSignals> lengths{0, 8, 2, 18};
    return lengths[order];
}

Plot makePlot(const Snapshot& snapshot, std::size_t graph, const QRectF& area, const Plot& previous)
{
    Plot plot{.area = area};
    fitAxes(plot, snapshot, graph, previous);
    const GraphSpec& spec = snapshot.request.view.graphs[graph];

    // The exact solution goes at the back, then lanes that sweep across the whole plot, then the rest.
    std::array<std::vector<Stroke>, 3> depths;
    for (const Curve& curve : snapshot.graphs[graph]) {
        const LaneShot& lane = snapshot.lanes[curve.lane];
        const bool sweeps =
            plot.y.fraction(curve.extent.y.low) < -2 && plot.y.fraction(curve.extent.y.high) > 3;
        Stroke stroke = makeStroke(plot, snapshot, curve, sweeps && !spec.logY);
        if (!curve.exact) {
            const double x =
                spec.againstTime() ? lane.now.time : lane.now.row[snapshot.experiment().signalIndex(spec.x)];
            const Vec2 at =
                toPixels(plot, {x, lane.now.row[snapshot.experiment().signalIndex(spec.y[curve.order])]});
            plot.markers.push_back({{at.x, at.y}, lane.colour});
        }
        if (curve.measured) {
            addMeasure(plot, curve, spec, lane.colour);
        }
        if (!curve.exact && lane.runaway && curve.order == 0 &&
            plot.y.fraction(curve.extent.y.magnitude()) > 1) {
            noteExit(plot, stroke, lane);
        }
        depths[curve.exact ? 0 : 2 - static_cast<int>(sweeps)].push_back(std::move(stroke));
    }
    for (std::vector<Stroke>& strokes : depths) {
        std::ranges::move(strokes, std::back_inserter(plot.strokes));
    }

    if (spec.againstTime()) {
        noteInputs(plot, snapshot, graph == 0);
        plot.cursor = std::round(
            std::clamp(plot.pixelX(snapshot.clock), area.left() - 2 * gap, area.right() + 2 * gap));
        if (snapshot.request.probe) {
            plot.probe = std::round(plot.pixelX(plot.x.range.clamp(*snapshot.request.probe)));
        }
    }
    return plot;
}

QRegion difference(const Plot& before, const Plot& after)
{
    const QRectF area = after.area;
    Bounds changed;
    const auto includeColumn = [&](std::optional<double> x) {
        if (x) {
            changed.include(Bounds{{*x, *x}, {area.top(), area.bottom()}});
        }
    };
    if (before.strokes.size() != after.strokes.size() || before.notes != after.notes ||
        before.chords != after.chords) {
        return area.toAlignedRect().adjusted(-2 * gap, -3 * gap, 2 * gap, 2 * gap);
    }
    for (std::size_t i = 0; i < after.strokes.size(); ++i) {
        includeChange(changed, before.strokes[i], after.strokes[i]);
    }
    for (const Plot* plot : {&before, &after}) {
        for (const PlotMarker& marker : plot->markers) {
            changed.include(Vec2{marker.at.x(), marker.at.y()});
        }
        includeColumn(plot->cursor);
        includeColumn(before.probe != after.probe ? plot->probe : std::nullopt);
    }
    return around(changed, area);
}

} // namespace timestep
