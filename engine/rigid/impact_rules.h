#pragma once

#include "engine/math/interval.h"

#include <array>
#include <optional>
#include <vector>

namespace timestep {

/// A factor on the restitution: 1 up to the speed `from`, `factor` past `to`, and linear between.
struct Falloff {
    double from = 0;
    double to = 0;
    double factor = 1;

    bool operator==(const Falloff&) const = default;
    double at(double speed) const
    {
        return speed <= from ? 1 : speed >= to ? factor : 1 + (factor - 1) * (speed - from) / (to - from);
    }
};

/// What a body, a zone or the world says about impacts. What it leaves out falls to the next of these.
struct ImpactRules {
    std::optional<double> scale{};
    std::optional<double> threshold{};
    std::optional<double> minEventSpeed{};
    std::optional<bool> stick{};
    std::optional<Falloff> falloff{};

    bool operator==(const ImpactRules&) const = default;
};

struct Zone {
    Bounds area;
    ImpactRules impact;

    bool operator==(const Zone&) const = default;
};

/// What the rules make of one impact.
struct ImpactResponse {
    double restitution;
    bool sticks;
    bool isReported;
};

/// Finds, key by key, the narrowest rule that covers an impact at `speed`.
class RuleFinder {
public:
    explicit RuleFinder(double speed) : speed_(speed) {}

    /// Call these from the narrowest scope to the widest. Within a scope, the less bouncy value wins.
    void consider(const ImpactRules& rules);
    void widen();

    ImpactResponse response(double pairRestitution) const;

private:
    /// Scale, −threshold, −least speed to report, −stick and falloff, so that the least always wins.
    using Keys = std::array<std::optional<double>, 5>;

    double speed_;
    Keys settled_;
    Keys inScope_;
};

} // namespace timestep
