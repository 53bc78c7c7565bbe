#pragma once

#include "workbench/lesson/frame.h"
#include "workbench/lesson/scene_world.h"

#include <span>

namespace timestep {

constexpr double sparkLife = 0.35; // s

/// What the view should fit: the scene's own stage, or else its movable bodies and what is near them.
Bounds stageOf(const SceneWorld& world);

/// How near the pointer must be to a thing to take it.
inline double pointerReach(const Bounds& stage)
{
    return 0.012 * std::max(stage.x.size(), stage.y.size());
}

/// The zones, bodies, springs and joints, with the bodies where `motion` has them. `selected` is in order. A
/// few bodies get their velocities too.
void drawWorld(Frame& frame, const SceneWorld& world, std::span<const Motion> motion,
               std::span<const int> selected = {});

/// A line that goes once round it.
std::vector<Vec2> closedOutline(const Hull& hull);

void drawNames(Frame& frame, const SceneWorld& world, std::span<const Motion> motion);

/// More of them, and further, the more energy was lost.
void drawSparks(Frame& frame, const std::vector<Event>& impacts, double t);

} // namespace timestep
