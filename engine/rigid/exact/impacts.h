#pragma once

#include "engine/rigid/exact/island.h"

namespace timestep {

/// A series of impacts at one instant that has not ended after this many solves is ended by an inelastic one.
constexpr int mostImpactRounds = 1000;

/// Resolves every impact that is happening at the island's present instant, by its policy, and raises the
/// events. False if there is none.
bool resolveImpacts(Island& island);

} // namespace timestep
