#pragma once

#include "engine/math/interval.h"
#include "workbench/lesson/noise.h"

namespace timestep::lander {

/// Endless hills, straight between posts every ten metres, with a level pad every 160 m. The pad at x = 0 is
/// at height 0, and nothing is lower.
class Terrain {
public:
    static constexpr double spacing = 10;
    static constexpr double highest = 30;
    static constexpr double padSpacing = 160;
    static constexpr double padHalfWidth = spacing;

    explicit Terrain(std::uint64_t seed) : seed_(seed) {}

    double height(double x) const
    {
        const double post = std::floor(x / spacing);
        return std::lerp(postHeight(post), postHeight(post + 1), x / spacing - post);
    }

    /// The middle of the pad that is nearest to x.
    Vec2 nearestPad(double x) const
    {
        const double pad = std::round(x / padSpacing);
        return {pad * padSpacing, pad == 0 ? 0 : std::round(noise(seed_ + 1, indexOf(pad), 2, 14))};
    }

    double star(int index) const { return noise(seed_ + 3, index); }

private:
    static std::int64_t indexOf(double whole)
    {
        return static_cast<std::int64_t>(std::clamp(whole, -1e15, 1e15));
    }

    double postHeight(double post) const
    {
        const Vec2 pad = nearestPad(post * spacing);
        const double broad = std::floor(post / 4);
        const double hills = std::lerp(noise(seed_ + 2, indexOf(broad)), noise(seed_ + 2, indexOf(broad + 1)),
                                       post / 4 - broad);
        const double wild = highest * (0.72 * hills + 0.28 * noise(seed_, indexOf(post)));
        return std::lerp(pad.y, wild,
                         std::clamp((std::abs(post * spacing - pad.x) - padHalfWidth) / 35, 0.0, 1.0));
    }

    std::uint64_t seed_;
};

} // namespace timestep::lander
