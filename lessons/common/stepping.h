#pragma once

// The parameters that choose how a lesson is stepped.

#include "engine/integrate/method.h"
#include "engine/sim/parameters.h"

namespace timestep {

ParameterSpec timeStepParameter(double initial);
ParameterSpec integratorParameter(const std::string& initial);

Method chosenMethod(const Parameters& parameters);

/// One lane for each of `values` of the parameter `key`.
std::vector<Parameters> lanesOf(const std::string& key, const std::vector<Value>& values);
std::vector<Parameters> threeEulers();

} // namespace timestep
