#pragma once

#include "workbench/lesson/settings.h"

namespace timestep::fixed_step {

struct Settings {
    double frameRate, dt, refreshRate, jitter, stall, stepCost, mostSteps, speed, gravity, samples;
    bool interpolate, vsync;
    std::string loop;
    Method integrator;

    static Bindings<Settings> parameters();
};

} // namespace timestep::fixed_step
