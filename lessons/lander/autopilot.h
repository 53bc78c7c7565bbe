#pragma once

#include "lessons/lander/craft.h"

namespace timestep::lander {

/// The controls for the next dt of a flight to the pad at x = 0. Every second of burning is spent partly
/// against gravity, so it falls for as long as it dares and then brakes hard.
Controls autopilot(const Craft& craft, const Rocket& rocket, double dt);

} // namespace timestep::lander
