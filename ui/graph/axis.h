#pragma once

#include "engine/math/interval.h"

#include <string>
#include <vector>

namespace timestep {

struct Tick {
    double fraction; ///< of the way along the axis
    std::string label;

    bool operator==(const Tick&) const = default;
};

/// The scale along one side of a graph.
struct Axis {
    Interval range; ///< of the values, or of their logarithms
    bool log = false;
    std::vector<Tick> ticks;

    bool operator==(const Axis&) const = default;

    /// How far along `value` lies, from 0 to 1. A logarithmic axis shows its size.
    double fraction(double value) const
    {
        return ((log ? std::log10(std::max(std::abs(value), 1e-300)) : value) - range.low) / range.size();
    }
};

/// Just `range`, with round ticks: at least two, and otherwise no more than make `divisions` divisions.
Axis axisOver(Interval range, int divisions, std::string_view unit = {});

/// The same, fitted to `data`, which fills at least three fifths of it. It keeps the range of `previous` for
/// as long as that will do, so that it moves seldom. A `leastSpan` is for what a solver finds only to a
/// tolerance.
Axis linearAxis(Interval data, const Axis& previous, int divisions, double leastSpan = 0);

/// The same in whole powers of ten. `sizes` is positive.
Axis logAxis(Interval sizes, const Axis& previous, int divisions);

} // namespace timestep
