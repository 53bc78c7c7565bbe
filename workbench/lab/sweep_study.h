#pragma once

#include "workbench/lab/workers.h"
#include "workbench/run/experiment.h"

namespace timestep {

/// Fills in what `sweep` leaves out, and refuses what does not fit the experiment.
SweepSpec completed(SweepSpec sweep, const Experiment& experiment);

/// Whether its output is one of the lesson's results, and not a signal's last value.
bool isResult(const SweepSpec& sweep, const LessonSpec& lesson);

/// The result's or the signal's label and unit.
ResultSpec outputOf(const SweepSpec& sweep, const Experiment& experiment);

/// Lanes that differ only in what is swept become one.
Experiment lanesToSweep(Experiment experiment, const SweepSpec& sweep);

/// The x at which it is highest, unless that is at an end.
std::optional<double> peakOf(const std::vector<Vec2>& curve);

struct SweptLane {
    std::vector<Vec2> points;    ///< the output against the parameter
    std::vector<double> missing; ///< the values whose runs gave none
    std::string caveat;          ///< that of the first run to have one
};

/// Those values in a few words.
std::string missingText(const SweptLane& lane, const ParameterSpec& varied);

/// For each lane, the output after `duration`. A result that is still to come is waited for.
Task<std::vector<SweptLane>> runSweep(const Experiment& experiment, const SweepSpec& sweep, double duration,
                                      Headway& headway);

} // namespace timestep
