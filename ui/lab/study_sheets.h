#pragma once

#include "ui/chart/chart.h"
#include "workbench/lab/laboratory.h"

namespace timestep {

/// The lanes that are shown, each of which has one chart in a sheet of stability maps.
std::vector<std::size_t> shownLanes(const Experiment& experiment);

/// Paints the findings. Returns the area of each chart's plot.
std::vector<QRectF> paintFindings(QPainter& painter, const Findings& findings, const QRectF& area);

/// The same in words, for those who cannot see it.
QString summaryOf(const Findings& findings);

} // namespace timestep
