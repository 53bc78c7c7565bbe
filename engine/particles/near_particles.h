#pragma once

#include "engine/particles/net.h"

#include <vector>

namespace timestep {

using ParticlePair = std::array<int, 2>;

/// Lists the pairs of a grid's particles that come within `range` of each other, while each goes straight on
/// by `times` its move from `before`. Neighbours in the grid, diagonal ones too, are left out. Returns how
/// many pairs it had to measure.
///
/// Tiles of 4 × 4 particles go into a spatial hash, and those that meet are compared sixteen particles at a
/// time.
std::size_t findNearParticles(const Net& net, Triples<const double> before, double times, double range,
                              std::vector<ParticlePair>& pairs);

} // namespace timestep
