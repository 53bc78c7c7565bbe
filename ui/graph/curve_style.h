#pragma once

#include "workbench/run/snapshot.h"

#include <QColor>

namespace timestep {

/// How a curve is told from the others on its graph.
struct CurveStyle {
    QColor colour;
    double dash;        ///< its length; 0 for solid
    std::size_t marker; ///< the lane colour whose shape marks it
};

/// With several lanes, colour means lane and the dash means signal. With a lone lane, colour means body or
/// quantity, as it does in the scene.
CurveStyle styleOf(const Snapshot& snapshot, std::size_t graph, std::size_t lane, std::size_t order);

} // namespace timestep
