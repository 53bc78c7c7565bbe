#pragma once

#include "workbench/lesson/frame.h"
#include "workbench/lesson/scene_world.h"

#include <span>

namespace timestep {

/// Where one of the scene's joints or springs runs: a point for a pin or a weld, and otherwise a line.
std::vector<Vec2> courseOfLink(const SceneWorld& world, std::span<const Motion> motion, int link);

void drawLinks(Frame& frame, const SceneWorld& world, std::span<const Motion> motion);

} // namespace timestep
