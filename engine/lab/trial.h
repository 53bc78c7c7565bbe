#pragma once

#include "engine/integrate/probe.h"
#include "engine/sim/lane.h"

namespace timestep {

// What the studies have in common.

/// The value of `integrator` that stands for the true motion. It is not among the choices.
constexpr const char* referenceIntegrator = "reference";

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
