#pragma once

#include "engine/rigid/realtime/realtime_solver.h"
#include "engine/sim/frame.h"

namespace timestep::sandbox {

/// Takes a copy of the world through its coming step, and draws the stage of that which the frame's phase
/// names.
void drawPipeline(Frame& frame, const World& world, RealtimeSolver solver, double dt);

} // namespace timestep::sandbox
