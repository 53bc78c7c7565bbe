#pragma once

#include "workbench/run/snapshot.h"

#include <QPainter>

namespace timestep {

/// A bar for each lane's energy, split by kind, with a tick at what it should add up to and how far off it
/// is. Negative kinds run left from zero. The key goes at the foot of `area`.
void paintEnergyBars(QPainter& painter, const QRectF& area, const std::vector<LaneShot>& lanes, bool isLone);

} // namespace timestep
