#pragma once

#include "engine/rigid/exact/island.h"
#include "workbench/lesson/frame.h"
#include "workbench/lesson/scene_world.h"

namespace timestep::impulse {

constexpr int workingPhases = 6;

/// The first solve of an impact between two bodies, with the numbers filled in, up to `phase`. At 0, only the
/// momentum and the energy, before and after.
std::vector<Note> working(const SceneWorld& world, const Instant& impact, int phase);

/// The arrows that go with that phase.
void drawWorking(Frame& frame, const Instant& impact, int phase);

} // namespace timestep::impulse
