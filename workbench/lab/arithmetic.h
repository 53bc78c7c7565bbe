#pragma once

#include "engine/integrate/probe.h"
#include "workbench/lesson/frame.h"

namespace timestep {

/// A step's rule, the same with its numbers, the result, and its error.
std::vector<Note> arithmeticOf(const StepRecord& step);

/// The slopes that the step used, as short lines of x, or of v, against time.
std::vector<std::array<Vec2, 2>> slopesOf(const StepRecord& step, bool ofVelocity);

} // namespace timestep
