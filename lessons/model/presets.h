#pragma once

#include "workbench/lesson/lesson_spec.h"

namespace timestep::model {

/// The text that the lesson opens on.
std::string firstText();
const std::vector<Preset>& presets();

} // namespace timestep::model
