#pragma once

#include "workbench/lesson/settings.h"

namespace timestep::suvat {

struct Settings {
    double s, u, v, a, t, answer, problem, dt;
    bool second, practice, reveal;
    std::string given;
    Method integrator;

    static Bindings<Settings> parameters();
};

} // namespace timestep::suvat
