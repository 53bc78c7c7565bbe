#pragma once

// The .timestep format, which docs/files.md describes.

#include "workbench/document/lecture.h"

namespace timestep {

constexpr std::string_view experimentFormat = "timestep-experiment";
constexpr int experimentVersion = 2;

/// Refuses a mistake by its place. It reads every version up to this one.
Lecture readExperiment(std::string_view text, const Catalogue& lessons);

std::string writeExperiment(const Lecture& lecture);
/// Refuses text that is past the limits of reading, without keeping anything.
void checkJson(std::string_view text);

} // namespace timestep
