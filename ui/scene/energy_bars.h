#pragma once

#include "engine/sim/snapshot.h"

#include <QPainter>

namespace timestep {

/// A bar for each lane's energy, split by kind, with a tick at the exact solution's and how far off it is.
/// The key to the kinds goes in the `keyHeight` pixels below `area`.
void paintEnergyBars(QPainter& painter, const QRectF& area, double keyHeight,
                     const std::vector<LaneShot>& lanes);

} // namespace timestep
