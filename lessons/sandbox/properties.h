#pragma once

#include "workbench/run/experiment.h"

namespace timestep::sandbox {

/// What is selected, and what can be changed about it.
Selection selectionIn(const Experiment& experiment);

} // namespace timestep::sandbox
