#pragma once

#include "engine/rigid/realtime/contact_set.h"

namespace timestep {

/// Soft contacts can be forced. So a body whose middle has entered an immovable one, on its way from
/// `before`, is put back to where it did.
/// False if none had to be.
bool stopAtWalls(WorldState& world, ContactSet& contacts, const std::vector<Motion>& before);

} // namespace timestep
