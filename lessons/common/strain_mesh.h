#pragma once

#include "engine/particles/net.h"
#include "workbench/lesson/shapes.h"

namespace timestep {

// For a mesh whose first vertices are the particles of a net.

/// A dot for each particle and a line for each link.
void addLinks(Mesh& mesh, const Net& net);

/// Colours each particle by the most that one of its links is stretched, up to `percent`.
void colourByStrain(Mesh& mesh, const Net& net, const std::vector<const LinkSet*>& sets, double percent);

} // namespace timestep
