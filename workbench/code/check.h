#pragma once

#include "workbench/code/printout.h"
#include "workbench/run/task.h"

namespace timestep {

/// How a program's printout compares with the first lane.
struct Verdict {
    struct Difference {
        double t;
        std::string signal;
        double got;
        double expected;
    };

    std::optional<Difference> firstDifference;
    bool isSinglePrecision = false; ///< it matches only as well as floats can
    std::size_t rowsCompared = 0;
    std::string looksLike; ///< an integrator's key, "missing-dt" or the like; empty if no cause was found
    std::string cause;     ///< the same as a sentence
    std::vector<Note> arithmetic; ///< of the step that led to the difference
    std::vector<std::string> unknown;

    bool matches() const { return !firstDifference; }
};

/// Refuses a printout that lasts for more than ten million steps.
Task<Verdict> checkPrintout(Printout printout, Experiment experiment);

std::string verdictText(const Verdict& verdict);
std::string verdictJson(const Verdict& verdict);

} // namespace timestep
