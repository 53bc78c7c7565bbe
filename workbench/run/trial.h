#pragma once

#include "engine/integrate/probe.h"
#include "workbench/lesson/methods.h"
#include "workbench/run/lane.h"

namespace timestep {

// What the studies have in common.

/// Just one of the lanes, with some of its parameters changed.
Experiment laneAlone(const Experiment& experiment, std::size_t lane, const Parameters& changes = {});

/// Whether the lane is stepped by its `integrator`.
bool usesIntegrator(const Experiment& experiment, std::size_t lane);

/// The largest difference between two rows in the lesson's positions and velocities.
class StateDistance {
public:
    explicit StateDistance(const Experiment& experiment);
    double operator()(const Row& a, const Row& b) const;

private:
    std::vector<std::pair<std::size_t, double>> scales_;
};

/// The numbers of the lane's coming step, if that is one of an integrator.
std::optional<StepRecord> recordStep(Lane lane, const Experiment& experiment, std::size_t index);

} // namespace timestep
