#pragma once

#include "engine/math/interval.h"

#include <cstdint>
#include <vector>

namespace timestep {

inline bool overlap(const Bounds& a, const Bounds& b)
{
    return std::max(std::max(a.x.low - b.x.high, b.x.low - a.x.high),
                    std::max(a.y.low - b.y.high, b.y.low - a.y.high)) <= 0;
}

/// Every pair of overlapping boxes of which at least one is `wanted`, once, with the lower number first.
///
/// Boxes of like size share a grid with cells of that size, and a grid is a hash table, so neither one huge
/// box nor one far away costs anything extra. An empty box overlaps nothing.
std::vector<std::pair<int, int>> overlappingPairs(const std::vector<Bounds>& boxes,
                                                  const std::vector<std::uint8_t>& wanted);

} // namespace timestep
