#pragma once

#include "lessons/newton/settings.h"
#include "workbench/lesson/simulation.h"

namespace timestep::newton {

/// What both scenes report.
struct Report {
    double x, v, a, energy, xExact, vExact, friction, heat, work, momentum, otherMomentum;

    void into(Row& row) const;
};

Simulation makeCrate(const Settings& parameters);
Simulation makeSkaters(const Settings& parameters);

} // namespace timestep::newton
