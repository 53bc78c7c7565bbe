#pragma once

#include "lessons/sandbox/settings.h"
#include "workbench/lesson/frame.h"
#include "workbench/lesson/scene_world.h"

namespace timestep::sandbox {

Bindings<Settings> toolParameters();

/// The handles of the frame's tool. `world` is as it is drawn. Away from the start, Select leaves dragging to
/// the frame's last handle, which grabs.
void addTool(Frame& frame, const Viewing& viewing, const SceneWorld& world, std::size_t ownBodies,
             bool atStart);

} // namespace timestep::sandbox
