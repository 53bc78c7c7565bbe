#pragma once

#include "workbench/run/snapshot.h"

#include <QString>

namespace timestep {

// What a screen reader says of a scene, and of a graph.
QString spokenScene(const Snapshot& snapshot);
QString spokenGraph(const Snapshot& snapshot, std::size_t graph);

} // namespace timestep
