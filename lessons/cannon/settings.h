#pragma once

#include "workbench/lesson/settings.h"

namespace timestep::cannon {

struct Settings {
    double angle, speed, drag, wind, gravity, height, mass, linearDrag, restitution, seed, dt;
    bool challenge;
    Method integrator;

    static Bindings<Settings> parameters();
};

} // namespace timestep::cannon
