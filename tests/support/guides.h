#pragma once

#include "tests/support/runs.h"

namespace timestep {

/// The experiment behind a guide's `prompt`th link.
Document tried(const std::string& lesson, std::size_t prompt);

/// Compares every number in that prompt's answer, in order, with `measured`, to the digits printed. Returns
/// what is wrong, or nothing.
QString answerFaults(const std::string& lesson, std::size_t prompt, const std::vector<double>& measured);

} // namespace timestep
