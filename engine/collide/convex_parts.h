#pragma once

#include "engine/math/vec2.h"

#include <vector>

namespace timestep {

/// Cuts a polygon, which may be concave and wind either way, into convex ones. There are none if it crosses
/// itself, or has no area.
std::vector<std::vector<Vec2>> convexParts(std::vector<Vec2> outline);

} // namespace timestep
