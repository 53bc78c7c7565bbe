#pragma once

#include "workbench/lesson/settings.h"

namespace timestep::cloth {

struct Settings {
    double stiffness, damping, compliance, wind, tear, columns, rows, dt, substeps, braceCompliance, width,
        mass, gravity, windAngle, gusts, air, friction, pickedColumn, pickedRow, turn, tilt, strainScale;
    bool threads, flat, selfCollision;
    std::string method, pins, bracing, obstacles, tool, look;
    Method integrator;

    static Bindings<Settings> parameters();
};

} // namespace timestep::cloth
