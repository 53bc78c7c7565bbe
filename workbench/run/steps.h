#pragma once

// Step n is at time n·dt. A time within rounding of a step counts as that step, as 0.3 is for dt = 0.1.

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace timestep {

using Step = std::int64_t;

/// No run is longer, so step numbers stay exact as doubles.
constexpr double mostSteps = 1e12;

inline double timeOf(Step step, double dt)
{
    return static_cast<double>(step) * dt;
}

inline Step stepAtOrBefore(double t, double dt)
{
    return static_cast<Step>(std::floor(std::min(t / dt, mostSteps) * (1 + 1e-15) + 1e-9));
}

inline Step stepAtOrAfter(double t, double dt)
{
    return static_cast<Step>(std::ceil(std::min(t / dt, mostSteps) * (1 - 1e-15) - 1e-9));
}

} // namespace timestep
