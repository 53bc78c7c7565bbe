#pragma once

#include "engine/rigid/world.h"
#include "engine/sim/frame.h"
#include "engine/sim/parameters.h"

namespace timestep::sandbox {

std::vector<ParameterSpec> toolParameters();

/// The handles of the frame's tool. `world` is as it is drawn. Away from the start, Select leaves dragging to
/// the frame's last handle, which grabs.
void addTool(Frame& frame, const World& world, bool atStart);

} // namespace timestep::sandbox
