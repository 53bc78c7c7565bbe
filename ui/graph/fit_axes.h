#pragma once

#include "ui/graph/plot.h"

namespace timestep {

/// Gives `plot` axes that suit the graph's curves. Those of `previous` are kept if they will do.
void fitAxes(Plot& plot, const Snapshot& snapshot, std::size_t graph, const Plot& previous);

} // namespace timestep
