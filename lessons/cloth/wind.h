#pragma once

#include "lessons/cloth/fabric.h"

namespace timestep::cloth {

/// Air, which pushes on the face of a cloth with ½·ρ·C·|u|·(u·n) per square metre.
struct Wind {
    double speed = 0;
    double direction = 0; ///< radians, from along the cloth toward through it
    double gusts = 0;
    double density = 0;

    /// Fills in the acceleration of each particle, for the step from t to t + dt.
    void push(const Fabric& fabric, double t, double dt, Vector<anySize>& accelerations) const;
};

} // namespace timestep::cloth
