#pragma once

#include "ui/graph/curve_style.h"

#include <QStringList>

namespace timestep {

/// One thing that a graph's heading tells: a signal, or a measured slope or area.
struct Readout {
    struct Cell {
        QString text;
        CurveStyle style;
    };
    QString name;
    QColor ink;
    std::optional<CurveStyle> sample; ///< of the signal's line, if the graph has several
    std::vector<Cell> cells;          ///< one for each lane, at the present time or under the pointer
    bool isProbed = false;
};

std::vector<Readout> readoutsOf(const Snapshot& snapshot, std::size_t graph);

} // namespace timestep
