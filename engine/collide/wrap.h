#pragma once

#include "engine/math/vec2.h"

#include <vector>

namespace timestep {

/// Leaves out the corners that add less than `leastArea`, and more, the least first, until there are at most
/// `mostCorners`. This is Visvalingam's method.
std::vector<Vec2> simplified(std::vector<Vec2> outline, double leastArea, std::size_t mostCorners);

/// The convex polygon that a band round `points` would make, anticlockwise, and then simplified.
std::vector<Vec2> wrap(std::vector<Vec2> points, double leastArea, std::size_t mostCorners);

} // namespace timestep
