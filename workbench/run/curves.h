#pragma once

// A track's record as points to draw. Their number depends on the pixels there are, not on the run's length.

#include "workbench/run/track.h"

namespace timestep {

/// A signal against time. Where a column covers many steps, it has their least and greatest value.
std::vector<Vec2> timeCurve(const Track& track, std::size_t signal, Interval window, int columns);

/// One signal against another, from step `from` to step `to`.
std::vector<Vec2> pairCurve(const Track& track, std::size_t x, std::size_t y, Step from, Step to);

/// The steps from `from` to `to` that `pairCurve` has a point for are this far apart.
Step pairStride(Step from, Step to);

struct TimedRow {
    double t;
    Row row;
};

/// Rows in which the exact solution is sampled between the steps too, a pixel or two apart. Joining its
/// values at coarse steps would draw a curve that it never follows. Empty if the steps are fine enough.
std::vector<TimedRow> exactBetweenSteps(const Track& track, const InputLog& inputs, Interval window,
                                        int columns);

} // namespace timestep
