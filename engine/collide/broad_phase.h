#pragma once

#include "engine/math/interval.h"

#include <cstdint>
#include <exception>
#include <vector>

namespace timestep {

inline bool overlap(const Bounds& a, const Bounds& b)
{
    return std::max(std::max(a.x.low - b.x.high, b.x.low - a.x.high),
                    std::max(a.y.low - b.y.high, b.y.low - a.y.high)) <= 0;
}

/// When everything is near everything else, pairs grow as the square of the boxes. No real pile has this
/// many.
inline std::size_t mostPairsAmong(std::size_t boxes)
{
    return 100'000 + 10 * boxes;
}

/// A solver has found more, and has left its step half done.
struct TooCrowded : std::exception {};

/// Every pair of overlapping boxes of which at least one is `wanted`, once, with the lower number first.
///
/// Boxes of like size share a grid with cells of that size, and a grid is a hash table, so neither one huge
/// box nor one far away costs anything extra. An empty box overlaps nothing. It stops just past
/// `mostPairsAmong`.
std::vector<std::pair<int, int>> overlappingPairs(const std::vector<Bounds>& boxes,
                                                  const std::vector<std::uint8_t>& wanted);

} // namespace timestep
