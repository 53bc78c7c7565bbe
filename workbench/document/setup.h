#pragma once

#include "workbench/run/experiment.h"

namespace timestep {

/// A starting point as the command line and the links of a guide spell it.
struct Setup {
    std::optional<std::string> preset;
    std::vector<std::string> sets;     ///< each "KEY=VALUE", for every lane
    std::vector<std::string> compares; ///< each "KEY=A,B,C", one lane per value

    /// Takes a part of a link whose key is `preset`, `set` or `compare`, and refuses any other.
    void add(std::string_view key, std::string value);
};

/// The lesson as it opens, or as one of its presets does.
Document openLesson(const LessonSpec& lesson);
Document openPreset(const LessonSpec& lesson, const Preset& preset);

/// Gives a lesson that has a source another text, and starts again. Whatever still makes sense is kept: the
/// sliders whose numbers the text has not changed, the lanes, and the graphs that were chosen by hand.
void setSource(Document& document, std::string text);

/// Refuses a value that a lane cannot have of its own.
void checkComparable(const LessonSpec& lesson, const Parameters& overrides);

/// `document` with `setup` applied. Refuses what does not fit.
Document withSetup(Document document, const Setup& setup);

} // namespace timestep
