#pragma once

#include "engine/math/vec2.h"

#include <vector>

namespace timestep {

/// The convex polygon that a band round `points` would make, anticlockwise. Corners that add less than
/// `leastArea` are left out, and more, the least first, until there are at most `mostCorners`.
std::vector<Vec2> wrap(std::vector<Vec2> points, double leastArea, std::size_t mostCorners);

} // namespace timestep
