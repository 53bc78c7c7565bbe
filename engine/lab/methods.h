#pragma once

#include "engine/integrate/method.h"
#include "engine/sim/parameters.h"

namespace timestep {

// The integrators as a lesson's parameters.

ParameterSpec integratorParameter(const std::string& initial);

/// The lines of `custom`. It matters when that is chosen, and `integrator` itself matters.
ParameterSpec updateParameter(const ParameterSpec& integrator);

Method chosenMethod(const Parameters& parameters);

} // namespace timestep
