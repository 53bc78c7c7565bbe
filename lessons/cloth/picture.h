#pragma once

#include "engine/particles/obstacles.h"
#include "lessons/cloth/fabric.h"
#include "lessons/cloth/sight.h"
#include "workbench/lesson/frame.h"

namespace timestep::cloth {

/// The particle that is seen at `place`, or the nearest to it.
Index particleAt(const Fabric& fabric, const Sight& sight, Vec2 place);

/// The cloth, its pins and the obstacles, in the frame's look, with the handles of the frame's tool.
void drawCloth(Frame& frame, const Settings& looks, const Fabric& fabric, const Obstacles& obstacles);

/// The three axes, each this long, in the corner of the stage.
void drawAxes(Frame& frame, double length);

} // namespace timestep::cloth
