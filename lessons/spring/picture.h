#pragma once

#include "lessons/spring/modes.h"
#include "workbench/lesson/frame.h"

namespace timestep::spring {

/// A few masses hang from their coils. A long chain is spread out sideways, as a graph of each mass's
/// displacement. `room` is the range of displacements to leave room for.
void drawChain(Frame& frame, const Chain& chain, const State<anySize>& state, const Modes& exact,
               Interval room);

} // namespace timestep::spring
