#pragma once

#include "workbench/lesson/settings.h"

namespace timestep::pong {

struct Settings {
    double speed, angle, points, paddle, radius, width, height, seed, dt;
    bool steer;
    std::string left, right, difficulty, collisions;

    static Bindings<Settings> parameters();
};

} // namespace timestep::pong
