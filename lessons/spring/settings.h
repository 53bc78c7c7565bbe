#pragma once

#include "workbench/lesson/settings.h"

namespace timestep::spring {

struct Settings {
    double stiffness, damping, mass, drive, driveFrequency, gravity, count, x0, v0, dt;
    Method integrator;

    static Bindings<Settings> parameters();
};

} // namespace timestep::spring
