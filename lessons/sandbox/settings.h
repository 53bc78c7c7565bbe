#pragma once

#include "lessons/rigid/rigid_settings.h"

namespace timestep::sandbox {

struct Settings : RigidSettings {
    double snap, selectedNumber;
    std::string tool, selected, alsoSelected;

    static Bindings<Settings> parameters();
};

} // namespace timestep::sandbox
