#pragma once

#include "engine/rigid/world.h"
#include "engine/sim/frame.h"

#include <span>

namespace timestep {

constexpr double sparkLife = 0.35; // s

/// What the view should fit: the scene's own stage, or else its movable bodies and what is near them.
Bounds stageOf(const World& world);

/// How near the pointer must be to a thing to take it.
inline double pointerReach(const Bounds& stage)
{
    return 0.012 * std::max(stage.x.size(), stage.y.size());
}

/// The zones, bodies, springs and pins, with the bodies where `motion` has them. A few bodies get their
/// velocities too.
void drawWorld(Frame& frame, const World& world, std::span<const Motion> motion,
               std::optional<int> selected = {});

void drawNames(Frame& frame, const World& world, std::span<const Motion> motion);

/// More of them, and further, the more energy was lost.
void drawSparks(Frame& frame, const std::vector<Event>& hits, double t);

} // namespace timestep
