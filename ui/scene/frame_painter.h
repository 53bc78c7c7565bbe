#pragma once

#include "ui/scene/scene_layout.h"
#include "ui/scene/shape_painter.h"
#include "workbench/run/snapshot.h"

namespace timestep {

/// The largest that any lane asks for, so that equal arrows mean equal values in all of them.
ArrowScales arrowScales(const std::vector<LaneShot>& lanes);

/// Paints one lane into one pane.
class FramePainter {
public:
    FramePainter(QPainter& painter, const Pane& pane, const View& view, const ShapePainter::Look& look,
                 Labels& labels, const LaneShot& lane);

    /// Lanes that share a pane paint all their backgrounds first, so that no spring crosses a body.
    void paintBackground();
    void paintForeground();

private:
    void paintDrawings(bool foreground);
    void paintTrail();
    void paintWhereabouts();
    bool isShown(const Primitive& shape) const;

    QPainter& painter_;
    const Pane& pane_;
    const View& view_;
    Labels& labels_;
    const LaneShot& lane_;
    ShapePainter::Look look_;
};

} // namespace timestep
