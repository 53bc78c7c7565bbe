#pragma once

#include "engine/rigid/exact/island.h"

namespace timestep {

/// How long after `start` the first contact that is not `held` has an impact, or a joint reaches a stop, if
/// one does within dt. The island's velocities are those of the middle of that time, and each body is taken
/// to accelerate steadily through it, which in free flight is exact.
std::optional<double> timeOfImpact(Island& island, const std::vector<Motion>& start,
                                   const std::vector<ContactPoint>& held, double dt);

} // namespace timestep
