#pragma once

#include "workbench/run/snapshot.h"

#include <QRectF>
#include <QString>

class QPainter;

namespace timestep {

/// Each lane's coming step, in as many columns as fit. Returns the height that it took.
double paintSteps(QPainter& painter, const Snapshot& snapshot, const QRectF& area);

/// The same as lines of text.
QString stepsAsText(const Snapshot& snapshot);

} // namespace timestep
