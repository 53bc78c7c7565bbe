#pragma once

#include "workbench/run/experiment.h"

namespace timestep {

/// A starting point as the command line and the links of a guide spell it.
struct Setup {
    std::optional<std::string> preset;
    std::vector<std::string> sets;     ///< each "KEY=VALUE", for every lane
    std::vector<std::string> compares; ///< each "KEY=A,B,C", one lane per value
};

/// The lesson as it opens, or as one of its presets does.
Document openLesson(const LessonSpec& lesson);
Document openPreset(const LessonSpec& lesson, const Preset& preset);

/// `document` with `setup` applied. Refuses what does not fit.
Document withSetup(Document document, const Setup& setup);

} // namespace timestep
