#pragma once

#include "workbench/lesson/settings.h"

namespace timestep::detection {

struct Settings {
    double spin, speed, xA, yA, angleA, xB, yB, angleB, dt;
    std::string scene, test, bullet, shapeA, shapeB;

    static Bindings<Settings> parameters();
};

} // namespace timestep::detection
