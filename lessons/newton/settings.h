#pragma once

#include "workbench/lesson/settings.h"

namespace timestep::newton {

struct Settings {
    double force, mass, otherMass, incline, staticFriction, kineticFriction, v0, gravity, dt;
    std::string scene;
    Method integrator;

    static Bindings<Settings> parameters();
};

} // namespace timestep::newton
