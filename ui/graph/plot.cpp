#include "ui/graph/plot.h"

#include "ui/graph/fit_axes.h"
#include "ui/theme/theme.h"
#include "workbench/lab/arithmetic.h"
#include "workbench/text/names.h"
#include "workbench/text/text.h"
#include "workbench/text/write_number.h"

#include <QRegion>

namespace timestep {
namespace {

Vec2 toPixels(const Plot& plot, Vec2 point)
{
    constexpr Interval drawable{-1e7, 1e7};
    return {drawable.clamp(plot.pixelX(point.x)), drawable.clamp(plot.pixelY(point.y))};
}

Stroke makeStroke(const Plot& plot, const Snapshot& snapshot, const Curve& curve, const CurveStyle& style,
                  bool faded)
{
    Stroke stroke{.pen = {.colour = withAlpha(style.colour, faded ? 0.4 : 1).rgba(), .dash = style.dash}};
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

void addStroke(Plot& plot, const Stroke::Pen& pen, std::vector<Vec2> points)
{
    std::ranges::transform(points, points.begin(), [&](Vec2 point) { return toPixels(plot, point); });
    plot.strokes.push_back({pen, std::move(points)});
}

/// An arrow in each cell, for the way that a state there would move.
void addFlow(Plot& plot, const std::function<Vec2(Vec2)>& flow)
{
    constexpr int cell = 26;
    for (int x = cell / 2; x < plot.area.width(); x += cell) {
        for (int y = cell / 2; y < plot.area.height(); y += cell) {
            const Vec2 at{plot.area.left() + x, plot.area.top() + y};
            const Vec2 rate = flow(plot.valueAt({at.x, at.y}));
            const Vec2 drawn{rate.x * plot.area.width() / plot.x.range.size(),
                             -rate.y * plot.area.height() / plot.y.range.size()};
            if (const Vec2 way = drawn * (7 / length(drawn)); isFinite(way)) {
                const Vec2 barb = perpendicular(way) * 0.35;
                plot.strokes.push_back(
                    {{withAlpha(theme().ghost, 0.7).rgba(), 1},
                     {at - way, at + way, at + way * 0.4 + barb, at + way, at + way * 0.4 - barb}});
            }
        }
    }
}

/// What goes behind the curves.
void addBackground(Plot& plot, const Snapshot& snapshot, const GraphSpec& spec)
{
    const GraphSpec& phase = snapshot.lesson().display.phasePlot;
    if (!snapshot.lanes.empty() && snapshot.lanes[0].frame.flow && spec.x == phase.x && spec.y == phase.y &&
        !spec.logX && !spec.logY) {
        addFlow(plot, snapshot.lanes[0].frame.flow);
    }
    for (const std::vector<Vec2>& stroke : spec.sketch) {
        addStroke(plot, {theme().glow.rgba(), 4}, stroke);
    }
}

/// They go over the curves.
void addMeasurements(Plot& plot, const Measurements& data)
{
    for (const std::vector<Vec2>& bar : errorBarsOf(data)) {
        addStroke(plot, {theme().muted.rgba(), 1}, bar);
    }
    addStroke(plot, {.colour = theme().ink.rgba(), .width = 0, .dotRadius = dotRadiusOf(data)},
              thinned(data.points));
}

/// The slopes that each lane's coming step will use, as they leave its curve.
void addSlopes(Plot& plot, const Snapshot& snapshot, const GraphSpec& spec)
{
    const Coordinate coordinate = snapshot.lesson().lab.value_or(Coordinate());
    const bool ofVelocity = spec.y[0] == coordinate.v;
    for (const LaneShot& lane : snapshot.lanes) {
        if (lane.nextStep && !coordinate.isMean && (ofVelocity || spec.y[0] == coordinate.x)) {
            const double now = lane.now.row[snapshot.experiment().signalIndex(spec.y[0])];
            const auto shown = [&, start = lane.nextStep->before](Vec2 point) {
                return Vec2{point.x,
                            now + (ofVelocity ? point.y - start.v : (point.y - start.x) * coordinate.scale)};
            };
            for (const auto& ends : slopesOf(*lane.nextStep, ofVelocity)) {
                addStroke(plot, {theme().ink.rgba(), 1.5}, {shown(ends[0]), shown(ends[1])});
            }
        }
    }
}

void noteExit(Plot& plot, const Stroke& stroke, const LaneShot& lane, bool labelled)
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
                          labelled ? qt(text) : QString(), theme().lanes[lane.colour]});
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
    return drag == nullptr ? tr("Dropped in")
                           : findByKey(drag->handle, lesson.interaction.handles, tr("handle")).label;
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
        const bool isPlay =
            std::holds_alternative<KeyChange>(input.action) ||
            (snapshot.lesson().interaction.isGame && std::holds_alternative<Drag>(input.action));
        if (lastSeen - input.t > 2 * nearby && !isPlay) {
            plot.notes.push_back({PlotNote::Kind::Change, std::round(plot.pixelX(input.t)),
                                  labelled ? qt(describeInput(input, snapshot.lesson())) : QString(),
                                  theme().muted});
        }
        lastSeen = input.t;
        count = std::min(count - 1, inputs.countUpTo(input.t - nearby));
    }
}

void addMeasure(Plot& plot, const Curve& curve, const GraphSpec& spec, const QColor& colour)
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

Plot makePlot(const Snapshot& snapshot, std::size_t graph, const QRectF& area, const Plot& previous)
{
    Plot plot{.area = area};
    fitAxes(plot, snapshot, graph, previous);
    const GraphSpec& spec = snapshot.request.view.graphs[graph];

    addBackground(plot, snapshot, spec);
    if (spec.concealed) {
        return plot;
    }

    // The exact solution goes at the back, then lanes that sweep across the whole plot, then the rest.
    std::array<std::vector<Stroke>, 3> depths;
    for (const Curve& curve : snapshot.graphs[graph]) {
        const LaneShot& lane = snapshot.lanes[curve.lane];
        const auto reaches = [&](double fraction) {
            return std::ranges::any_of(curve.points,
                                       [&](Vec2 point) { return plot.y.fraction(point.y) / fraction > 1; });
        };
        const bool sweeps = lane.runaway && reaches(-2) && reaches(3);
        const CurveStyle style = styleOf(snapshot, graph, curve.lane, curve.order);
        Stroke stroke = makeStroke(plot, snapshot, curve, style, sweeps && !spec.logY);
        if (!curve.exact) {
            const double x =
                spec.againstTime() ? lane.now.time : lane.now.row[snapshot.experiment().signalIndex(spec.x)];
            const Vec2 at =
                toPixels(plot, {x, lane.now.row[snapshot.experiment().signalIndex(spec.y[curve.order])]});
            plot.markers.push_back({{at.x, at.y}, style});
        }
        if (curve.measured) {
            addMeasure(plot, curve, spec, style.colour);
        }
        if (!curve.exact && lane.runaway && curve.order == 0 &&
            plot.y.fraction(curve.extent.y.magnitude()) > 1) {
            noteExit(plot, stroke, lane, graph == 0);
        }
        depths[curve.exact ? 0 : 2 - static_cast<int>(sweeps)].push_back(std::move(stroke));
    }
    for (std::vector<Stroke>& strokes : depths) {
        std::ranges::move(strokes, std::back_inserter(plot.strokes));
    }

    if (spec.againstTime()) {
        if (spec.data) {
            addMeasurements(plot, *spec.data);
        }
        addSlopes(plot, snapshot, spec);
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
        before.chords != after.chords || before.probe != after.probe) {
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
    }
    return around(changed, area);
}

std::vector<std::vector<Vec2>> errorBarsOf(const Measurements& data)
{
    constexpr std::size_t most = 400;
    std::vector<std::vector<Vec2>> bars;
    for (std::size_t i = 0; data.errors.size() <= most && i < data.errors.size(); ++i) {
        bars.push_back({data.points[i] - Vec2{0, data.errors[i]}, data.points[i] + Vec2{0, data.errors[i]}});
    }
    return bars;
}

std::vector<Vec2> thinned(const std::vector<Vec2>& points)
{
    constexpr std::size_t most = 3000;
    std::vector<Vec2> kept;
    for (std::size_t i = 0; i < points.size(); i += points.size() / most + 1) {
        kept.push_back(points[i]);
    }
    return kept;
}

Vec2 Plot::valueAt(QPointF pixel) const
{
    const auto along = [](const Axis& axis, double fraction) {
        const double value = axis.range.low + std::clamp(fraction, 0.0, 1.0) * axis.range.size();
        return axis.log ? std::pow(10, value) : value;
    };
    return {along(x, (pixel.x() - area.left()) / area.width()),
            along(y, (area.bottom() - pixel.y()) / area.height())};
}

} // namespace timestep
