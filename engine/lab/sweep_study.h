#pragma once

#include "engine/lab/workers.h"
#include "engine/sim/experiment.h"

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

/// For each lane, the output after `duration` against the parameter. A run that has no such output has no
/// point.
std::vector<std::vector<Vec2>> runSweep(const Experiment& experiment, const SweepSpec& sweep, double duration,
                                        Headway& headway);

} // namespace timestep
