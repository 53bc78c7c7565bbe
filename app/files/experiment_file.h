#pragma once

// The .timestep format, which docs/files.md describes.

#include "engine/sim/experiment.h"

namespace timestep {

constexpr std::string_view experimentFormat = "timestep-experiment";
constexpr int experimentVersion = 1;

/// Refuses a mistake by its place.
Document readExperiment(std::string_view text, const Catalogue& lessons);

std::string writeExperiment(const Document& document);

} // namespace timestep
