#pragma once

#include "engine/math/vec2.h"

namespace timestep {

/// A constraint that yields as a spring and damper would under implicit Euler (Catto, "Soft Constraints",
/// 2011).
///
/// Let its error be C, and its effective mass m. A spring of frequency ω and damping ratio ζ gives the
/// impulse λ = −m·dt·(ω²·C + 2ζω·Ċ), taken at the end of the step. Solved for the change that one iteration
/// makes,
///
///     Δλ = −massScale·m·(Ċ + biasRate·C) − impulseScale·λ
///
/// where, with s = ω·dt·(2ζ + ω·dt), biasRate = ω/(2ζ + ω·dt), massScale = s/(1 + s) and impulseScale =
/// 1/(1 + s). The default is rigid, and corrects no error.
struct Softness {
    float biasRate = 0;
    float massScale = 1;
    float impulseScale = 0;

    static Softness of(double hertz, double dampingRatio, double dt)
    {
        const double omega = 2 * pi * hertz;
        const double s = dt * omega * (2 * dampingRatio + dt * omega);
        return {static_cast<float>(omega / (2 * dampingRatio + dt * omega)), static_cast<float>(s / (1 + s)),
                static_cast<float>(1 / (1 + s))};
    }
};

} // namespace timestep
