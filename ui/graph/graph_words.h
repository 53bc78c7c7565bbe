#pragma once

#include "workbench/run/snapshot.h"

namespace timestep {

std::string axisName(const Experiment& experiment, const std::string& key, bool log);
std::string titleOf(const GraphSpec& graph, const Experiment& experiment);

/// "52 points, RMS difference 0.013 m", with one difference for each lane.
std::string misfitText(const Snapshot& snapshot, std::size_t graph);

} // namespace timestep
