#pragma once

#include "engine/integrate/state.h"
#include "engine/math/interval.h"

#include <array>
#include <optional>

namespace timestep {

/// Times swings as a person with a stopwatch would: from one pass through the bottom to the next pass the
/// same way.
class PeriodTimer {
public:
    void watch(const State<1>& before, const State<1>& after)
    {
        const double bottom = 2 * pi * std::round((before.x[0] + after.x[0]) / (4 * pi));
        const double from = before.x[0] - bottom;
        const double to = after.x[0] - bottom;
        if ((from < 0) == (to < 0)) {
            return;
        }
        // Bisect the cubic that has the angles and spins of both ends of the step.
        const double dt = after.t - before.t;
        Interval part{0, 1};
        for (int i = 0; i < 50; ++i) {
            const double p = part.middle();
            const double angle = from + (to - from) * p * p * (3 - 2 * p) +
                                 dt * p * (1 - p) * (before.v[0] * (1 - p) - after.v[0] * p);
            ((angle < 0) == (from < 0) ? part.low : part.high) = p;
        }
        const double t = before.t + dt * part.middle();
        auto& same = passes_[to > from ? 0 : 1];
        const auto& opposite = passes_[to > from ? 1 : 0];
        period_ = same && opposite > same ? std::optional(t - *same)
                                          : std::nullopt; // going over the top is no swing
        same = t;
    }

    std::optional<double> period() const { return period_; }

private:
    std::array<std::optional<double>, 2> passes_;
    std::optional<double> period_;
};

} // namespace timestep
