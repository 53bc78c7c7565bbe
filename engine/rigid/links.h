#pragma once

#include "engine/rigid/body.h"

namespace timestep {

/// Two bodies that are tied at a point of each, in its own frame.
struct Tie {
    int a;
    int b;
    Vec2 onA;
    Vec2 onB;
};

struct Pin : Tie {
    std::optional<double> angle; ///< of b less that of a, for a pair that has stuck

    // What it last exerted on b, which is the best first guess for the next step.
    Vec2 force;
    double torque = 0;

    Vec2 gap(const Motion& ofA, const Motion& ofB) const
    {
        return ofB.pose().toWorld(onB) - ofA.pose().toWorld(onA);
    }

    static Pin at(Vec2 point, int a, const Motion& ofA, int b, const Motion& ofB)
    {
        return {{a, b, ofA.pose().toLocal(point), ofB.pose().toLocal(point)}};
    }
    static Pin weld(Vec2 point, int a, const Motion& ofA, int b, const Motion& ofB)
    {
        Pin pin = at(point, a, ofA, b, ofB);
        pin.angle = ofB.angle - ofA.angle;
        return pin;
    }
};

struct Spring : Tie {
    double rest;
    double stiffness;
    double damping;
    double strongest = std::numeric_limits<double>::infinity(); ///< newtons

    /// The force on a, and its opposite on b, at the points `from` and `to`.
    struct Pull {
        Vec2 from;
        Vec2 to;
        Vec2 force;
    };

    /// `softening` divides the force.
    Pull pull(const Motion& ofA, const Motion& ofB, double softening = 1) const
    {
        const Vec2 from = ofA.pose().toWorld(onA);
        const Vec2 to = ofB.pose().toWorld(onB);
        const Vec2 parting = ofB.velocityAt(to) - ofA.velocityAt(from);
        const Vec2 way = (to - from) / (length(to - from) + 1e-300);
        // One of no length has no direction of its own, and damps every way.
        const Vec2 force = ((to - from - way * rest) * stiffness +
                            (rest > 0 ? way * dot(parting, way) : parting) * damping) /
                           softening;
        return {from, to, force * std::min(1.0, strongest / (length(force) + 1e-300))};
    }

    /// The most that a unit impulse can change how fast its ends part.
    double mobility(const Mobility& ofA, const Mobility& ofB) const
    {
        return ofA.along(length(onA)) + ofB.along(length(onB));
    }

    /// Pulls for a time h. A spring too stiff for so long a step is weakened until it is stable.
    void kick(Motion& ofA, const Mobility& mobilityA, Motion& ofB, const Mobility& mobilityB, double h) const
    {
        const double strain = mobility(mobilityA, mobilityB) * h * (4 * stiffness * h + 2 * damping);
        const Pull now = pull(ofA, ofB, std::max(1.0, strain));
        mobilityA.push(ofA, now.force * h, now.from);
        mobilityB.push(ofB, now.force * -h, now.to);
    }
};

} // namespace timestep
