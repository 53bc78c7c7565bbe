#pragma once

#include "engine/particles/net.h"

namespace timestep {

/// How many links, braces apart, pass through a face that they share no particle with.
int countCrossings(const Net& net);

} // namespace timestep
