#pragma once

#include "engine/sim/snapshot.h"
#include "ui/chart/chart.h"

namespace timestep {

std::vector<LegendItem> laneLegend(const Snapshot& snapshot);

/// The view's graphs, or one of them, as still charts.
Sheet graphSheet(const Snapshot& snapshot, std::optional<std::size_t> only);

} // namespace timestep
