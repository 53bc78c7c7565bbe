#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <numeric>
#include <utility>

namespace timestep {

// Loops that the compiler turns into vector instructions, inside `withWidestVectors`.

using Index = std::ptrdiff_t;

/// Arrays are padded to whole blocks, so that no loop has odd elements left over.
constexpr Index blockSize = 16;

/// One number for each place in a block.
template <class Number>
using Each = std::array<Number, blockSize>;

constexpr Index inWholeBlocks(Index count)
{
    return (count + blockSize - 1) / blockSize * blockSize;
}

/// Calls `work` with each place in a block. No call may read what another of them writes.
template <class Work>
void acrossBlock(const Work& work)
{
#if defined(__clang__)
#pragma clang loop vectorize(assume_safety)
#elif defined(__GNUC__)
#pragma GCC ivdep
#pragma GCC unroll 1
#endif
    for (Index k = 0; k < blockSize; ++k) {
        work(k);
    }
}

/// Calls `work` with each index below `count`, which is in whole blocks, one block after another.
template <class Work>
void inBlocks(Index count, const Work& work)
{
    for (Index first = 0; first < count; first += blockSize) {
        acrossBlock([&](Index k) { work(first + k); });
    }
}

/// Keeps one total for each place in a block, so that the order of the additions, and with it the rounding,
/// is the same for vectors of any width.
template <class Term>
double sumInBlocks(Index count, const Term& term)
{
    std::array<decltype(term(0)), blockSize> totals{};
    for (Index first = 0; first < count; first += blockSize) {
        acrossBlock([&](Index k) { totals[k] += term(first + k); });
    }
    return std::accumulate(totals.begin(), totals.end(), 0.0);
}

/// The largest term, or 0 if that is larger.
template <class Term>
double largestInBlocks(Index count, const Term& term)
{
    std::array<decltype(term(0)), blockSize> largest{};
    for (Index first = 0; first < count; first += blockSize) {
        acrossBlock([&](Index k) {
            const auto value = term(first + k);
            largest[k] = value > largest[k] ? value : largest[k];
        });
    }
    return *std::max_element(largest.begin(), largest.end());
}

} // namespace timestep
