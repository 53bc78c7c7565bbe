#pragma once

#include "engine/rigid/body.h"

namespace timestep {

/// One row J of the constraint Jacobian, for two bodies a and b. J·v is how fast the constrained distance or
/// angle is changing, and an impulse λ along the row changes the bodies' momenta by Jᵀ·λ.
struct Jacobian {
    Vec2 linearA;
    double angularA = 0;
    Vec2 linearB;
    double angularB = 0;

    /// The speed along `direction` of a point of b, relative to a point of a. The arms run from each body's
    /// centre of mass to its point.
    static Jacobian along(Vec2 direction, Vec2 armA, Vec2 armB)
    {
        return {-direction, -cross(armA, direction), direction, cross(armB, direction)};
    }
    /// The angular velocity of b, relative to a.
    static Jacobian turning() { return {{}, -1, {}, 1}; }

    Jacobian operator-() const { return {-linearA, -angularA, -linearB, -angularB}; }

    double speedOfA(const Motion& a) const { return dot(linearA, a.v) + angularA * a.spin; }
    double speedOfB(const Motion& b) const { return dot(linearB, b.v) + angularB * b.spin; }
    double speed(const Motion& a, const Motion& b) const { return speedOfA(a) + speedOfB(b); }

    /// J·M⁻¹·Jᵀ: the change of that speed for each unit of impulse.
    double inverseEffectiveMass(const InverseMass& a, const InverseMass& b) const
    {
        return coupling(*this, a, b);
    }

    /// J·M⁻¹·Kᵀ: the same for an impulse along another row of the same two bodies.
    double coupling(const Jacobian& other, const InverseMass& a, const InverseMass& b) const
    {
        return a.linear * dot(linearA, other.linearA) + a.angular * (angularA * other.angularA) +
               b.linear * dot(linearB, other.linearB) + b.angular * (angularB * other.angularB);
    }

    void apply(double impulse, Motion& a, const InverseMass& ofA, Motion& b, const InverseMass& ofB) const
    {
        a.v = a.v + linearA * ofA.linear * impulse;
        a.spin += angularA * ofA.angular * impulse;
        b.v = b.v + linearB * ofB.linear * impulse;
        b.spin += angularB * ofB.angular * impulse;
    }
};

} // namespace timestep
