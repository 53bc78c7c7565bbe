#pragma once

#include "engine/integrate/events.h"

namespace timestep::orbit {

inline double angularMomentum(const State<2>& s)
{
    return s.x[0] * s.v[1] - s.x[1] * s.v[0];
}

/// Newton's law of gravitation, for a planet of 1 kg.
struct Star {
    double gm;
    double radius;

    void acceleration(const Vector<2>& x, const Vector<2>& /*v*/, double /*t*/, Vector<2>& a) const
    {
        const double r = length(toVec2(x));
        a = x * (-gm / (r * r * r));
    }
    static bool dependsOnVelocity() { return false; }

    static double kinetic(const State<2>& s) { return s.v.square().sum() / 2; }
    double potential(const State<2>& s) const { return -gm / length(toVec2(s.x)); }
    double energy(const State<2>& s) const { return kinetic(s) + potential(s); }

    /// GM × the eccentricity vector, which points to the orbit's nearest point.
    Vec2 nearSide(const State<2>& s) const
    {
        return -perpendicular(toVec2(s.v)) * angularMomentum(s) + toVec2(s.x) * potential(s);
    }

    /// The true orbit through `s`: r = L² / (GM + GM·e·cos θ), or infinity where it does not go.
    double distanceToward(const State<2>& s, Vec2 direction) const
    {
        const double divisor = gm + dot(nearSide(s), direction);
        return divisor > 0 ? square(angularMomentum(s)) / divisor : std::numeric_limits<double>::infinity();
    }

    /// One step, which stops at the star's surface. A long step can leap right over the star, so it also
    /// stops on passing the nearest point of an orbit that goes inside.
    Outcome fly(const Method& method, State<2>& s, double dt) const
    {
        const bool doomed = (s.x * s.v).sum() <= 0 &&
                            square(angularMomentum(s)) <= radius * (gm + length(nearSide(s))) && gm > 0;
        return integrateUntil(method, *this, s, dt, [&](const State<2>& now) {
            return length(toVec2(now.x)) <= radius || (doomed && (now.x * now.v).sum() > 0);
        });
    }
};

} // namespace timestep::orbit
