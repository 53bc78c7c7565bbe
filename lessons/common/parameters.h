#pragma once

// Parameters and lanes that several lessons have.

#include "workbench/lesson/settings.h"

namespace timestep {

ParameterSpec timeStepParameter(double initial);

ParameterSpec massParameter(double initial, Interval slider);
ParameterSpec initialPositionParameter(double initial, double reach, const std::string& help);
ParameterSpec initialVelocityParameter(const std::string& help);
ParameterSpec gravityParameter(double initial = 9.81);
ParameterSpec seedParameter(const std::string& label);

inline std::uint64_t chosenSeed(double seed)
{
    return static_cast<std::uint64_t>(seed);
}
Parameters nextSeed(const Parameters& parameters);

/// One lane for each of `values` of the parameter `key`.
std::vector<Parameters> lanesOf(const std::string& key, const std::vector<Value>& values);
std::vector<Parameters> threeEulers();

} // namespace timestep
