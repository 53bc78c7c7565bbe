#pragma once

#include "engine/math/vec2.h"

#include <vector>

namespace timestep {

/// A signal at time t, from its rows, which are in order. It is a cubic through the smoothest four of them
/// nearby (ENO: Harten and others, 1987), and keeps a bounce sharp. Outside them it holds the nearest.
double betweenRows(const std::vector<Vec2>& rows, double t);

} // namespace timestep
