#pragma once

#include "engine/rigid/exact/island.h"

namespace timestep {

/// Takes an island through a time dt that would cost too much to follow exactly, and raises a `limit` event.
/// Nothing bounces, and springs are damped. It can only lose energy, and where it cannot keep joints closed
/// and bodies apart, it slows them down until it can.
void stepInelastically(Island& island, double dt);

} // namespace timestep
