#pragma once

#include "workbench/lesson/scene_world.h"

namespace timestep {

/// The scene's own; or else room for its bodies, their joints, and where they go in the first few seconds.
Bounds stageOf(const SceneWorld& world);

/// How near the pointer must be to a thing to take it.
inline double pointerReach(const Bounds& stage)
{
    return 0.012 * std::max(stage.x.size(), stage.y.size());
}

} // namespace timestep
