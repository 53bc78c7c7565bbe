#pragma once

#include "workbench/lesson/settings.h"

namespace timestep::jelly {

struct Settings {
    double pressure, stiffness, damping, lid, height, speed, angle, spin, size, mass, gravity, friction, dt;
    bool bracing, selfCollision;
    std::string shape;
    Method integrator;

    static Bindings<Settings> parameters();
};

} // namespace timestep::jelly
