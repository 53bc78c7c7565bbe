#pragma once

#include "workbench/lesson/scene.h"

namespace timestep::sandbox {

// The ready-made scenes that show what joints can do.

Scene atwood();
Scene cart();
Scene car();
Scene trebuchet();
Scene crane();
Scene crank();
Scene ragdoll();

} // namespace timestep::sandbox
