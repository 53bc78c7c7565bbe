#pragma once

#include "engine/particles/net.h"

namespace timestep {

/// The pointer's hold on a particle. The particle is made as heavy as the whole net and steered, with a
/// limited force, so that no jerk of the mouse can ask the links for more than they can give.
struct Hand {
    Index particle;
    Vec3 target;
    double strongest; ///< m/s²

    static float lightnessIn(const Net& net) { return 1 / static_cast<float>(net.count); }

    /// The change of velocity over a step h: a critically damped spring, by implicit Euler.
    Vec3 steer(Vec3 x, Vec3 v, double h) const
    {
        constexpr double omega = 30; // rad/s
        const double damping = 2 * omega * h + omega * omega * h * h;
        return noLongerThan(((target - x) * (omega * omega * h) - v * damping) / (1 + damping),
                            strongest * h);
    }
};

} // namespace timestep
