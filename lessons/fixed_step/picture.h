#pragma once

#include "workbench/lesson/frame.h"

#include <cstdint>

namespace timestep::fixed_step {

struct PastFrame {
    double start;
    double end;
    std::int64_t steps;
};

/// A strip of the latest frames, each as wide as it was long, with a dot for each of its steps.
void drawStrip(Frame& frame, const std::vector<PastFrame>& frames, double now);

/// The game's hero at height y, and its ghost where the real jump has got to.
void drawJumper(Frame& frame, double y, double exactY, double top);

} // namespace timestep::fixed_step
