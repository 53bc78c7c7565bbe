#pragma once

#include "engine/sim/simulation.h"

namespace timestep::newton {

/// What both scenes report, in the order of the lesson's signals.
struct Report {
    double x, v, a, energy, xExact, vExact, friction, heat, work, momentum, otherMomentum;

    void into(Row& row) const
    {
        row = {x,        v,    a,    energy,   xExact,        vExact,
               friction, heat, work, momentum, otherMomentum, momentum + otherMomentum};
    }
};

Simulation makeCrate(const Parameters& parameters);
Simulation makeSkaters(const Parameters& parameters);

} // namespace timestep::newton
