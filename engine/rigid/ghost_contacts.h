#pragma once

#include "engine/rigid/world.h"

namespace timestep {

/// Mends the manifold of two pieces where a seam hides one of them. A contact there is a ghost collision: the
/// bump that trips a ball on a floor of flush tiles. It is moved to the face that shows, or loses its points.
void smoothSeams(Manifold& manifold, const World& world, std::pair<int, int> pieces, const Pose& ofA,
                 const Pose& ofB, double graze, double tolerance);

} // namespace timestep
