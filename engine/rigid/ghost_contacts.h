#pragma once

#include "engine/rigid/world_state.h"

namespace timestep {

/// Corrects the manifold of two fixtures where a seam hides one of them. A contact there is a ghost
/// collision: the bump that trips a ball on a floor of flush tiles. It is moved to the face that shows, or
/// loses its points.
void smoothSeams(Manifold& manifold, const WorldState& world, std::pair<int, int> fixtures, const Pose& ofA,
                 const Pose& ofB, double graze, double tolerance);

} // namespace timestep
