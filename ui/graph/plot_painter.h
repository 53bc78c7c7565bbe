#pragma once

#include "ui/graph/plot.h"

namespace timestep {

/// Paints all of a plot that goes over its backdrop.
class PlotPainter {
public:
    PlotPainter(QPainter& painter, const Plot& plot, const Snapshot& snapshot, std::size_t graph)
        : painter_(painter), plot_(plot), snapshot_(snapshot), spec_(snapshot.request.view.graphs[graph])
    {
    }

    /// The `remarks` go beside the measured slope.
    void paint(const QStringList& remarks) const;

private:
    void paintMeasure(const QStringList& remarks) const;
    void paintSketch(const QRectF& within) const;
    void paintTimes() const;
    void paintNotes() const;

    QPainter& painter_;
    const Plot& plot_;
    const Snapshot& snapshot_;
    const GraphSpec& spec_;
};

} // namespace timestep
