#pragma once

#include "workbench/lesson/frame.h"
#include "workbench/lesson/scene_world.h"

namespace timestep::sandbox {

/// Takes a copy of the world through its coming step, and draws the stage of that which the frame's phase
/// names.
void drawPipeline(Frame& frame, int phase, const SceneWorld& world, double dt);

} // namespace timestep::sandbox
