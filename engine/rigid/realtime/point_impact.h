#pragma once

#include "engine/math/vec2.h"

namespace timestep {

/// An impact at one point. Vectors are along its normal, and across it.
struct PointImpact {
    Vec2 velocity;             ///< relative, so x is negative
    Vec2 inverseEffectiveMass; ///< the change of each speed for a unit impulse along it
    double coupling;           ///< and of each for a unit impulse along the other
    double friction;

    /// By Newton's law of restitution and Coulomb's of friction, together. Off centre those can make energy,
    /// and then the restitution is lowered until they do not.
    Vec2 impulse(double restitution) const;
    double energyMadeBy(Vec2 impulse) const;
};

} // namespace timestep
