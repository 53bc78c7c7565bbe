#pragma once

// Parameters and lanes that several lessons have.

#include "engine/lab/methods.h"
#include "engine/sim/parameters.h"

namespace timestep {

ParameterSpec timeStepParameter(double initial);

ParameterSpec massParameter(double initial, Interval slider);
ParameterSpec gravityParameter(double initial = 9.81);
ParameterSpec seedParameter(const std::string& label);

std::uint64_t chosenSeed(const Parameters& parameters);
Parameters nextSeed(const Parameters& parameters);

/// One lane for each of `values` of the parameter `key`.
std::vector<Parameters> lanesOf(const std::string& key, const std::vector<Value>& values);
std::vector<Parameters> threeEulers();

} // namespace timestep
