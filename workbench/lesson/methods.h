#pragma once

#include "engine/integrate/method.h"
#include "workbench/lesson/parameters.h"

#include <optional>

namespace timestep {

// The integrators as a lesson's parameters.

/// The value of `integrator` that stands for the true motion. It is not among the choices.
constexpr const char* referenceIntegrator = "reference";

ParameterSpec integratorParameter(const std::string& initial);

/// The lines of `custom`. It matters when that is chosen, and `integrator` itself matters.
ParameterSpec updateParameter(const ParameterSpec& integrator);

/// The chosen integrator as a typed rule; or nothing, if it is implicit or adaptive.
std::optional<std::string> ruleText(const Parameters& parameters);

Method chosenMethod(const Parameters& parameters);

} // namespace timestep
