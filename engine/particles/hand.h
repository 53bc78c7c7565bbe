#pragma once

#include "engine/particles/net.h"

namespace timestep {

/// The pointer's hold on a particle. The particle is made as heavy as the whole net and steered, with a
/// limited force, so that no jerk of the mouse can ask the links for more than they can give.
struct Hand {
    Index particle;
    Vec3 target;
    double strongest; ///< m/s²

    static float inverseMassIn(const Net& net) { return 1 / static_cast<float>(net.count); }

    /// The change of velocity over a step dt: a critically damped spring, by implicit Euler.
    Vec3 steer(Vec3 x, Vec3 v, double dt) const
    {
        constexpr double omega = 30; // rad/s
        const double damping = 2 * omega * dt + omega * omega * dt * dt;
        return noLongerThan(((target - x) * (omega * omega * dt) - v * damping) / (1 + damping),
                            strongest * dt);
    }
};

} // namespace timestep
