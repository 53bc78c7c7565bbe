#pragma once

#include "ui/scene/ruler.h"
#include "ui/scene/scene_layout.h"
#include "workbench/run/experiment.h"

namespace timestep {

/// What a press has taken hold of.
struct Grip {
    enum class Kind { View, Handle, RulerEnd, Ruler };

    Kind kind;
    Camera camera;
    Vec2 offset;           ///< from the pointer to what is held
    std::size_t index = 0; ///< the lane, or the ruler's end
    Handle handle;
    std::optional<QPointF> clicked; ///< where, while it may still prove to be a click
};

/// A handle if there is one at `pixel`, and otherwise the view.
Grip gripAt(const Pane& pane, const Viewpoint& viewpoint, QPointF pixel);
Grip viewGripAt(const Pane& pane, const Viewpoint& viewpoint, QPointF pixel);
std::optional<Grip> rulerGripAt(const Ruler& ruler, const Camera& camera, QPointF pixel);

} // namespace timestep
