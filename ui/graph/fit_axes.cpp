#include "ui/graph/fit_axes.h"

#include <algorithm>

namespace timestep {

namespace {

using Side = Interval Bounds::*;
using Component = double Vec2::*;

/// What a linear axis should cover. A runaway lane gets some room while it is still near the others, and
/// then none, so that it never flattens them.
Interval valuesToShow(const Snapshot& snapshot, const std::vector<Curve>& curves, Side side,
                      Component coordinate, Interval calm)
{
    const auto isRunaway = [&](const Curve& curve) {
        return !curve.exact && snapshot.lanes[curve.lane].runaway;
    };
    const bool allRunaway = std::ranges::all_of(snapshot.lanes, &LaneShot::runaway);
    Interval leastRunaway;
    for (const Curve& curve : curves) {
        if (!isRunaway(curve)) {
            calm.include(curve.extent.*side);
        } else if (allRunaway) { // as far as it has got, since its forecast would flatten that
            Interval drawn;
            for (const Vec2& point : curve.points) {
                drawn.include(point.*coordinate);
            }
            leastRunaway =
                leastRunaway.empty() || drawn.magnitude() < leastRunaway.magnitude() ? drawn : leastRunaway;
        }
    }
    calm.include(leastRunaway);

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
Interval sizesToShow(const std::vector<Curve>& curves, Side side, Component coordinate)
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

/// The strokes of its sketch, and last its data, if it has any.
std::vector<std::vector<Vec2>> marksOn(const GraphSpec& spec)
{
    std::vector<std::vector<Vec2>> marks = spec.sketch;
    if (spec.data) {
        marks.push_back(thinned(spec.data->points));
    }
    return marks;
}

} // namespace

void fitAxes(Plot& plot, const Snapshot& snapshot, std::size_t graph, const Plot& previous)
{
    const GraphSpec& spec = snapshot.request.view.graphs[graph];
    const std::vector<Curve>& curves = snapshot.graphs[graph];
    Bounds drawn; // by hand, or measured
    for (const std::vector<Vec2>& points : marksOn(spec)) {
        for (const Vec2 point : points) {
            drawn.include(point);
        }
    }
    if (!spec.measured.empty()) { // an area reaches down to zero
        drawn.y.include(0);
    }
    const auto fit = [&](bool log, Side side, Component coordinate, const Axis& before, int divisions,
                         double leastSpan = 0) {
        return log ? logAxis(sizesToShow(curves, side, coordinate), before, divisions)
                   : linearAxis(valuesToShow(snapshot, curves, side, coordinate, drawn.*side), before,
                                divisions, leastSpan);
    };
    plot.y =
        fit(spec.logY, &Bounds::y, &Vec2::y, previous.y, std::min(8, divisionsIn(plot.area.height(), 20)),
            snapshot.experiment().signal(spec.y[0]).leastSpan);
    plot.x = spec.againstTime()
                 ? axisOver(snapshot.request.window, divisionsIn(plot.area.width(), 48), "s")
                 : fit(spec.logX, &Bounds::x, &Vec2::x, previous.x, divisionsIn(plot.area.width(), 48));
}

} // namespace timestep
