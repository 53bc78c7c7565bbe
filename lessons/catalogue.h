#pragma once

#include "workbench/lesson/lesson_spec.h"

namespace timestep {

const Catalogue& catalogue();

/// The lesson that the window opens on.
const LessonSpec& firstLesson();

} // namespace timestep
