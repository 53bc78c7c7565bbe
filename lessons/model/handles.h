#pragma once

#include "workbench/equations/trajectory.h"
#include "workbench/lesson/frame.h"

namespace timestep::model {

/// Lets a body be dragged, if any starting value that has a slider would move it.
void addStartHandle(Frame& frame, const std::shared_ptr<const Trajectory>& motion,
                    const Equations::Mark& body, Vec2 at, double radius);

} // namespace timestep::model
