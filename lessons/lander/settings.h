#pragma once

#include "workbench/lesson/settings.h"

namespace timestep::lander {

struct Settings {
    double fuel, gravity, maxThrust, throttle, height, dryMass, exhaustSpeed, seed, dt;
    bool rival, braking, astray;
    std::string pilot;
    Method integrator;

    static Bindings<Settings> parameters();
};

} // namespace timestep::lander
