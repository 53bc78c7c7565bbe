#pragma once

#include <cmath>
#include <cstdint>

namespace timestep {

/// A number from 0 up to 1 that looks random, but depends only on its arguments: the `index`th of the
/// series `seed`. It has no state to copy, and is the same on every machine. (The SplitMix64 mix.)
inline double noise(std::uint64_t seed, std::int64_t index)
{
    std::uint64_t z =
        (seed * 0x632be59bd9b4e019U + static_cast<std::uint64_t>(index) + 1) * 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27U)) * 0x94d049bb133111ebU;
    return std::ldexp(static_cast<double>((z ^ (z >> 31U)) >> 11U), -53);
}

inline double noise(std::uint64_t seed, std::int64_t index, double low, double high)
{
    return low + (high - low) * noise(seed, index);
}

} // namespace timestep
