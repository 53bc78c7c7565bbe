#pragma once

#include "engine/rigid/realtime/soft_constraint.h"

#include <algorithm>

namespace timestep {

// The physics of one contact under sequential impulses (Catto, "Iterative Dynamics with Temporal Coherence",
// 2005). Each contact in turn is given the impulse that it would need if it were alone. Impulses accumulate
// over the iterations, and it is their sum that is clamped, so that a later one can take back too large an
// earlier.

/// A body's velocity, or its displacement, as the solver keeps it: four floats that are fetched as one.
struct alignas(16) PackedMotion {
    float x = 0;
    float y = 0;
    float angular = 0;
    float inverseMass = 0;
};

/// The line along which an impulse acts: a unit vector n, and r × n from each body's centre to the contact.
struct ContactAxis {
    float x;
    float y;
    float armA;
    float armB;
};

/// How fast b is leaving a, along the axis: (v_b − v_a)·n + ω_b·(r_b × n) − ω_a·(r_a × n).
inline float relativeSpeed(const ContactAxis& axis, const PackedMotion& a, const PackedMotion& b)
{
    return (b.x - a.x) * axis.x + (b.y - a.y) * axis.y + (b.angular * axis.armB - a.angular * axis.armA);
}

/// Δv = λ·n/m and Δω = λ·(r × n)/I for b, and the opposite for a.
inline void applyImpulse(const ContactAxis& axis, float impulse, PackedMotion& a, float inverseInertiaA,
                         PackedMotion& b, float inverseInertiaB)
{
    a.x -= impulse * (axis.x * a.inverseMass);
    a.y -= impulse * (axis.y * a.inverseMass);
    a.angular -= impulse * (axis.armA * inverseInertiaA);
    b.x += impulse * (axis.x * b.inverseMass);
    b.y += impulse * (axis.y * b.inverseMass);
    b.angular += impulse * (axis.armB * inverseInertiaB);
}

/// In m/s. Bodies that were pushed apart any faster would fly out of a deep overlap.
constexpr float fastestSeparation = 2;

/// The accumulated normal impulse, λ ← max(0, λ − m·(vₙ + bias)), where m = 1/Σ(1/m + (r × n)²/I) is the
/// effective mass. It can only push.
///
/// Across a gap the contact is speculative: with a bias of gap/dt, the bodies may close the gap in this
/// substep, but no more. In an overlap it is a soft constraint, whose bias pushes them out.
template <class Number>
Number normalImpulse(Number accumulated, Number effectiveMass, Number speed, Number separation,
                     Number inverseDt, Softness soft)
{
    const Number bias = separation > 0 ? separation * inverseDt
                                       : std::max<Number>(separation * soft.biasRate, -fastestSeparation);
    const Number mass = effectiveMass * (separation > 0 ? 1 : soft.massScale);
    const Number kept = accumulated * (separation > 0 ? 1 : 1 - soft.impulseScale);
    return std::max<Number>(kept - mass * (speed + bias), 0);
}

/// The accumulated impulse of a motor, from `stopping`, which is the one that would leave it at rest. It does
/// not drive any faster than the speeds that would just reach its limits, or a strong one would creep through
/// them.
template <class Number>
Number motorImpulse(Number stopping, Number effectiveMass, Number speed, Number slowest, Number fastest,
                    Number most)
{
    const Number low = std::max(std::min<Number>(0, stopping + effectiveMass * slowest), -most);
    const Number high = std::min(std::max<Number>(0, stopping + effectiveMass * fastest), most);
    return std::min(std::max(stopping + effectiveMass * speed, low), high);
}

/// The accumulated friction impulse: what stops the sliding, λ ← λ − m·vₜ, within Coulomb's law, |λ| ≤ μ·λₙ.
inline float frictionImpulse(float accumulated, float effectiveMass, float speed, float friction,
                             float normal)
{
    const float most = friction * normal;
    return std::min(std::max(accumulated - effectiveMass * speed, -most), most);
}

} // namespace timestep
