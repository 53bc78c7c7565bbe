#pragma once

#include "engine/rigid/exact/island.h"
#include "engine/sim/frame.h"

namespace timestep::impulse {

constexpr int workingPhases = 6;

/// The first solve of a hit between two bodies, with the numbers filled in, up to `phase`. At 0, only the
/// momentum and the energy, before and after.
std::vector<Note> working(const World& world, const Instant& hit, int phase);

/// The arrows that go with that phase.
void drawWorking(Frame& frame, const Instant& hit, int phase);

} // namespace timestep::impulse
