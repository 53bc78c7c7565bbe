#pragma once

#include "engine/integrate/state.h"
#include "engine/math/vec2.h"
#include "lessons/spring/settings.h"

namespace timestep::spring {

using Column = Vector<anySize>;

/// Masses hanging one below another, each from a spring and a damper side by side. x is downward from each
/// mass's unstretched place, and the drive acts on the last:
///
///     m·a = −k·x − c·v + m·g + F·cos ωt        (for one mass)
struct Chain {
    double mass;
    double stiffness;
    double damping;
    double gravity;
    double drive;
    double driveFrequency;
    bool held = false; ///< the last mass is kept still

    explicit Chain(const Settings& p)
        : mass(p.mass), stiffness(p.stiffness), damping(p.damping), gravity(p.gravity), drive(p.drive),
          driveFrequency(p.driveFrequency)
    {
    }

    double driveAt(double t) const { return held ? 0 : drive * portable::cos(driveFrequency * t); }
    bool dependsOnVelocity() const { return damping != 0; }

    void acceleration(const Column& x, const Column& v, double t, Column& a) const
    {
        const Eigen::Index last = x.size() - 1;
        const double k = stiffness / mass;
        const double c = damping / mass;
        // Each link's tension, per unit mass, pulls up on the mass below it and down on the one above.
        const auto tension = [&](Eigen::Index i) { return k * (x[i] - x[i - 1]) + c * (v[i] - v[i - 1]); };
        for (Eigen::Index i = 1; i < last; ++i) {
            a[i] = gravity + tension(i + 1) - tension(i);
        }
        const double top = k * x[0] + c * v[0];
        a[0] = last > 0 ? gravity + tension(1) - top : 0;
        a[last] = held ? 0 : gravity + driveAt(t) / mass - (last > 0 ? tension(last) : top);
    }

    /// Solves (I − h·∂a/∂v − h²·∂a/∂x)·d = r. A mass feels only its neighbours, so the matrix has three
    /// diagonals, and one sweep down and one back up do it.
    Column solveLinearised(const Column& /*x*/, const Column& /*v*/, double h, const Column& r) const
    {
        const Eigen::Index last = r.size() - 1;
        const double link = (damping * h + stiffness * h * h) / mass;
        Column d = r;
        Column carry(r.size());
        for (Eigen::Index i = 0; i <= last; ++i) {
            const double above = i == last && held ? 0 : link;
            const double below = i == last ? 0 : link;
            const double inverse = 1 / (1 + above + below - (i > 0 ? above * carry[i - 1] : 0));
            d[i] = (d[i] + (i > 0 ? above * d[i - 1] : 0)) * inverse;
            carry[i] = below * inverse;
        }
        for (Eigen::Index i = last; i-- > 0;) {
            d[i] += carry[i] * d[i + 1];
        }
        return d;
    }

    /// The sum, over the links, of the squared difference between their two ends.
    static double acrossLinks(const Column& values)
    {
        const Eigen::Index links = values.size() - 1;
        return values[0] * values[0] + (values.tail(links) - values.head(links)).square().sum();
    }

    double kinetic(const State<anySize>& s) const { return mass * s.v.square().sum() / 2; }
    double elastic(const State<anySize>& s) const { return stiffness * acrossLinks(s.x) / 2; }
    double gravitational(const State<anySize>& s) const { return -mass * gravity * s.x.sum(); }
    double energy(const State<anySize>& s) const { return kinetic(s) + elastic(s) + gravitational(s); }
};

} // namespace timestep::spring
