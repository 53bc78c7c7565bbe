#pragma once

#include "ui/scene/camera.h"
#include "ui/scene/labels.h"
#include "ui/scene/scenery.h"
#include "workbench/lesson/frame.h"

#include <map>

namespace timestep {

/// For each kind of arrow, the size that is drawn at the standard length.
using ArrowScales = std::map<Role, double>;

/// Paints one lane's shapes through one camera.
class ShapePainter {
public:
    struct Look {
        std::size_t laneColour;
        bool overlaid; ///< other lanes share the pane
        const ArrowScales* arrowScales;
        bool isLone; ///< so colour tells bodies and arrows apart
        Scenery scenery;
    };

    ShapePainter(QPainter& painter, const Camera& camera, Labels& labels, const Look& look)
        : painter_(painter), camera_(camera), labels_(labels), look_(look)
    {
    }

    void paint(const Block& block);
    void paint(const Disc& disc);
    void paint(const Path& path);
    void paint(const Area& polygon);
    void paint(const Coil& coil);
    void paint(const Arrow& arrow);
    void paint(const Caption& caption);
    void paint(const Mesh& mesh);
    void paint(const Crowd& crowd);
    void paint(const Shadow& shadow);
    void paint(const Handle& handle);

    /// A thin line through points that are already pixels.
    void strokeLines(const QPolygonF& points, const QColor& colour, double width);

private:
    QColor colourOf(Role role, std::size_t figure = 0) const;
    QColor textColourOf(Role role) const;
    QPolygonF toPixels(const std::vector<Vec2>& points) const;
    void setOutlineOrFill(Role role);
    void markBody(Role role, QPointF centre, double across);

    QPainter& painter_;
    const Camera& camera_;
    Labels& labels_;
    Look look_;
};

} // namespace timestep
