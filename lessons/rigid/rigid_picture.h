#pragma once

#include "lessons/rigid/stage.h"
#include "workbench/lesson/frame.h"
#include "workbench/lesson/scene_world.h"

#include <span>

namespace timestep {

constexpr double sparkLife = 0.35; // s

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
