#pragma once

#include "engine/sim/snapshot.h"
#include "ui/scene/camera.h"
#include "ui/scene/labels.h"

#include <map>

namespace timestep {

/// For each kind of arrow, the size that is drawn at the standard length.
using ArrowScales = std::map<Role, double>;

/// The largest that any lane asks for, so that equal arrows mean equal values in all of them.
ArrowScales arrowScales(const std::vector<LaneShot>& lanes);

/// Paints one lane into one pane.
class FramePainter {
public:
    FramePainter(QPainter& painter, const Camera& camera, const View& view, const ArrowScales& scales,
                 Labels& labels, const LaneShot& lane);

    /// Lanes that share a pane paint all their backgrounds first, so that no spring crosses a body.
    void paintBackground();
    void paintForeground();

private:
    void paintShapes(bool foreground);
    void paint(const Block& block);
    void paint(const Coil& coil);
    void paint(const Arrow& arrow);
    void paintTrail();
    void paintWhereabouts();

    bool isShown(Role role) const;
    QColor colourOf(Role role) const;
    void setOutlineOrFill(Role role);
    void strokeLines(const QPolygonF& points, const QColor& colour, double width);

    QPainter& painter_;
    const Camera& camera_;
    const View& view_;
    const ArrowScales& scales_;
    Labels& labels_;
    const LaneShot& lane_;
};

} // namespace timestep
