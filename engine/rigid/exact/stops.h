#pragma once

#include "engine/rigid/exact/island.h"

namespace timestep {

/// If a rope is coming taut, or a joint is reaching a limit, stops it with no bounce, and raises an event.
void resolveStops(Island& island);

} // namespace timestep
