#pragma once

#include "engine/integrate/method.h"
#include "workbench/lab/workers.h"
#include "workbench/run/experiment.h"

namespace timestep {

/// The factor by which `method` multiplies the worst motion of x″ = −ω²x − 2ζω·x′ in each step: the larger
/// eigenvalue of the matrix that is found by stepping it from (1, 0) and from (0, 1).
double growthPerStep(const Method& method, double omegaDt, double dampingRatio);

/// The least ω·dt, up to the edge of the map, at which that passes 1.
std::optional<double> stabilityLimit(const Method& method, double dampingRatio);

struct StabilityMap {
    static constexpr int columns = 160;
    static constexpr int rows = 48;
    static constexpr Bounds area{{0, 4}, {0, 1.2}}; ///< ω·dt across, and the damping ratio up

    std::vector<float> growth; ///< at the middle of each cell, row by row from the bottom
    std::optional<double> undampedLimit;
};

Task<StabilityMap> stabilityMap(const Method& method, Headway& headway);

/// Where a lane is on its map as it starts.
struct Setting {
    Vec2 place;
    double omega;
    double ratioPerDamping = 0; ///< if the lesson has a `damping`
    double growth = 1;

    /// The parameters that would move it to `wanted`.
    Parameters changesFor(Vec2 wanted) const;
};

/// Nothing if the lane has no oscillation.
std::optional<Setting> settingOf(const Experiment& experiment, std::size_t lane);

} // namespace timestep
