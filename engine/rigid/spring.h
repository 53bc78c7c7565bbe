#pragma once

#include "engine/rigid/joint.h"

#include <limits>

namespace timestep {

struct Spring : Anchors {
    double rest;
    double stiffness;
    double damping;
    double strongest = std::numeric_limits<double>::infinity(); ///< newtons
    bool isMouseJoint = false;                                  ///< its energy is no part of the world's
    Vec2 lastForce; ///< on b, which the realtime solver starts its next substep from

    /// The force on a, and its opposite on b, at the points `from` and `to`.
    struct Pull {
        Vec2 from;
        Vec2 to;
        Vec2 force;
    };

    /// Hooke's law, with a damper beside it: k·(length − rest) + c·(how fast it is lengthening).
    Pull pull(const Motion& ofA, const Pose& poseA, const Motion& ofB, const Pose& poseB) const
    {
        const Vec2 from = poseA.toWorld(onA);
        const Vec2 to = poseB.toWorld(onB);
        const Vec2 parting = ofB.velocityAt(to) - ofA.velocityAt(from);
        const Vec2 axis = (to - from) / (length(to - from) + 1e-300);
        // One of no length has no direction of its own, and damps every way.
        const Vec2 force = (to - from - axis * rest) * stiffness +
                           (rest > 0 ? axis * dot(parting, axis) : parting) * damping;
        return {from, to, force * std::min(1.0, strongest / (length(force) + 1e-300))};
    }
    Pull pull(const Motion& ofA, const Motion& ofB) const { return pull(ofA, ofA.pose(), ofB, ofB.pose()); }

    double energy(const Motion& ofA, const Motion& ofB) const
    {
        return stiffness * square(length(ofB.pose().toWorld(onB) - ofA.pose().toWorld(onA)) - rest) / 2;
    }

    /// The same law to first order, for an implicit step: once the ends have parted by d along the row, at a
    /// speed s, it pulls with tension + stiffness·d + damping·s.
    struct Row {
        Jacobian jacobian;
        double tension;
        double stiffness;
        double damping;
    };

    /// Along the spring, and across it, where a stretched one is as stiff as its tension over its length.
    std::array<Row, 2> rows(const Pose& ofA, const Pose& ofB) const
    {
        const Vec2 armA = turned(onA, ofA.rotation);
        const Vec2 armB = turned(onB, ofB.rotation);
        const Vec2 span = (ofB.at - ofA.at) + (armB - armA);
        const double distance = length(span);
        const Vec2 axis = distance > 0 ? span / distance : Vec2{1, 0};
        const double sideways = rest > 0 ? std::max(0.0, 1 - rest / (distance + 1e-300)) : 1;
        return {Row{Jacobian::along(axis, armA, armB), stiffness * (distance - rest), stiffness, damping},
                Row{Jacobian::along(perpendicular(axis), armA, armB), 0, stiffness * sideways,
                    rest > 0 ? 0 : damping}};
    }

    /// The most that a unit impulse can change how fast its ends part.
    double inverseEffectiveMass(const InverseMass& ofA, const InverseMass& ofB) const
    {
        return ofA.along(length(onA)) + ofB.along(length(onB));
    }
};

} // namespace timestep
