#pragma once

#include "workbench/run/snapshot.h"

#include <QImage>

namespace timestep {

Snapshot shotOf(const Document& document, int steps);
QImage sceneOf(const Snapshot& snapshot);

/// Runs a few steps, and paints the scene. True if the numbers are finite and something is drawn.
bool runsAndDraws(Document document, int steps = 30);

} // namespace timestep
