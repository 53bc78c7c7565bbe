#pragma once

#include "engine/integrate/probe.h"

#include <span>

namespace timestep {

/// Gives the record the frequency and damping of the quickest mode, if anything swings.
void findQuickestMode(StepRecord& record, const AnyAcceleration& acceleration, std::span<const double> x,
                      std::span<const double> v);

/// Adds to a record what is true of the system at the start of its step: the motion, and the quickest mode.
void survey(StepRecord& record, const AnyAcceleration& acceleration, std::span<const double> x,
            std::span<const double> v, std::size_t component);

} // namespace timestep
