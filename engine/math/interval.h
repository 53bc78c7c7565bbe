#pragma once

#include "engine/math/vec2.h"

#include <algorithm>
#include <limits>

namespace timestep {

/// The numbers from `low` to `high`. It starts empty.
struct Interval {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();

    bool operator==(const Interval&) const = default;
    bool empty() const { return low > high; }
    double size() const { return high - low; }
    double middle() const { return (low + high) / 2; }
    double magnitude() const { return empty() ? 0 : std::max(std::abs(low), std::abs(high)); }
    /// Best stepped through, and plotted, by ratio.
    bool isWide() const { return low > 0 && high >= 50 * low; }
    bool contains(double value) const { return low <= value && value <= high; }
    bool contains(Interval other) const { return low <= other.low && other.high <= high; }
    double clamp(double value) const { return std::clamp(value, low, high); }

    void include(double value) { include({value, value}); }
    void include(Interval other)
    {
        low = std::min(low, other.low);
        high = std::max(high, other.high);
    }
};

/// A rectangle with its sides along the axes. It starts empty.
struct Bounds {
    Interval x;
    Interval y;

    bool operator==(const Bounds&) const = default;
    Vec2 centre() const { return {x.middle(), y.middle()}; }
    bool contains(Vec2 point) const { return x.contains(point.x) && y.contains(point.y); }

    Bounds grown(double margin) const
    {
        return {{x.low - margin, x.high + margin}, {y.low - margin, y.high + margin}};
    }

    void include(Vec2 point)
    {
        x.include(point.x);
        y.include(point.y);
    }
    void include(const Bounds& other)
    {
        x.include(other.x);
        y.include(other.y);
    }
};

} // namespace timestep
