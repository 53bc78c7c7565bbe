#pragma once

#include "engine/rigid/exact/island.h"

namespace timestep {

constexpr double easingSpeed = 1;  // m/s, at which bodies that overlap are moved apart
constexpr double jointSlop = 1e-6; // m: a smaller gap is left alone, since a straight bridge needs its own

/// Moves overlapping bodies apart by up to `furthest`, and closes any joint that is open. It changes no
/// velocity.
void projectPositions(Island& island, double furthest);

/// Moves the ends of springs that are almost rigid back toward their natural lengths.
void relaxStiffSprings(Island& island);

/// Takes away, as an inelastic impact would, every velocity that opens a joint or closes a touching contact.
void projectVelocities(Island& island);

} // namespace timestep
