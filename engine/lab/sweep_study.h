#pragma once

#include "engine/lab/workers.h"
#include "engine/sim/experiment.h"

namespace timestep {

/// Fills in what `sweep` leaves out, and refuses what does not fit the experiment.
SweepSpec completed(SweepSpec sweep, const Experiment& experiment);

/// The result's or the signal's label and unit.
ResultSpec outputOf(const SweepSpec& sweep, const Experiment& experiment);

/// For each lane, the output after `duration` against the parameter. A run that has no such output has no
/// point.
std::vector<std::vector<Vec2>> runSweep(const Experiment& experiment, const SweepSpec& sweep, double duration,
                                        Headway& headway);

} // namespace timestep
