#pragma once

#include "ui/chart/chart.h"
#include "workbench/run/snapshot.h"

namespace timestep {

std::vector<LegendItem> laneLegend(const Snapshot& snapshot);

/// The view's graphs, or one of them, as still charts.
Sheet graphSheet(const Snapshot& snapshot, std::optional<std::size_t> only);

} // namespace timestep
