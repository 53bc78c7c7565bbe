#pragma once

#include "engine/rigid/realtime/contact_set.h"

namespace timestep {

/// After the substeps from t, which only stop things: gives each contact that arrived its bounce, or sticks
/// it, and raises its event. `world` has the velocities at the end of the step.
void bounceArrivals(World& world, ContactSet& contacts, double t, double dt);

/// Soft contacts can be forced. So a body whose middle has entered a static one, on its way from `before`, is
/// put back to where it did.
void stopAtWalls(World& world, ContactSet& contacts, const std::vector<Vec2>& before);

} // namespace timestep
