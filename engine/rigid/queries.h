#pragma once

#include "engine/rigid/world_state.h"

#include <span>

namespace timestep {

// Questions about a world as it stands. Each looks at every body once.

struct RayHit {
    BodyId body;
    Vec2 point;
    Vec2 normal;     ///< out of the body
    double fraction; ///< of the way along the ray
};
std::optional<RayHit> firstRayHit(const WorldState& world, Vec2 from, Vec2 to, std::uint32_t mask);

/// The last body that holds the point, or else the nearest within `reach`.
std::optional<int> nearestBody(const WorldState& world, Vec2 point, double reach, int except = -1);

struct Totals {
    double kinetic = 0;
    double gravitational = 0;
    double elastic = 0;
    double mass = 0;
    Vec2 moment; ///< Σ m·x
    Vec2 momentum;
    double angularMomentum = 0; ///< about the origin
    double jointGap = 0;        ///< the widest
    double work = 0;            ///< that the motors have done

    double energy() const { return kinetic + gravitational + elastic; }
};
/// With the bodies where `motion` has them.
Totals totalsOf(const WorldState& world, std::span<const Motion> motion);

double deepestOverlap(const WorldState& world);

} // namespace timestep
