#pragma once

#include "workbench/code/language.h"
#include "workbench/run/experiment.h"

namespace timestep {

/// Whether a program could be written if the first lane had an explicit integrator, which it has not.
bool needsStandIn(const Experiment& experiment);

/// A whole program that steps the first lane from its start, and prints a CSV table. Refuses a lesson that
/// has no written law, and an integrator that is not explicit.
std::string programFor(const Document& document, const Language& language);

} // namespace timestep
