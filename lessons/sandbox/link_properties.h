#pragma once

#include "workbench/run/experiment.h"

namespace timestep::sandbox {

/// What can be changed about a joint or a spring.
Selection selectionOfLink(const Shared<Scene>& scene, int link);

} // namespace timestep::sandbox
