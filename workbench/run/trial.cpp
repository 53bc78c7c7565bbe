#include "workbench/run/trial.h"

#include "workbench/run/survey.h"

namespace timestep {

Experiment laneAlone(const Experiment& experiment, std::size_t lane, const Parameters& changes)
{
    Experiment alone = experiment;
    alone.lanes = {experiment.lanes[lane]};
    alone.lanes[0].overrides = alone.lanes[0].overrides.with(changes);
    return alone;
}

bool usesIntegrator(const Experiment& experiment, std::size_t lane)
{
    if (!experiment.parameters.contains("integrator")) {
        return false;
    }
    const auto& matters = experiment.lesson->parameter("integrator").matters;
    return !matters || matters(experiment.laneParameters(lane));
}

StateDistance::StateDistance(const Experiment& experiment)
{
    const Coordinate& coordinate = *experiment.lesson->lab;
    scales_ = {{experiment.signalIndex(coordinate.x), coordinate.scale},
               {experiment.signalIndex(coordinate.v), 1}};
    for (const std::string& key : coordinate.others) {
        scales_.emplace_back(experiment.signalIndex(key), 1);
    }
}

double StateDistance::operator()(const Row& a, const Row& b) const
{
    double largest = 0;
    for (const auto& [signal, scale] : scales_) {
        largest = std::max(largest, std::abs(a[signal] - b[signal]) / scale);
    }
    return largest;
}

std::optional<StepRecord> recordStep(Lane lane, const Experiment& experiment, std::size_t index)
{
    const auto component = experiment.lesson->lab.value_or(Coordinate()).component;
    Probe probe(
        [&](std::ptrdiff_t count) {
            return component ? component(experiment.laneParameters(index), count) : count - 1;
        },
        survey);
    if (lane.running()) {
        lane.advance(experiment.inputs);
    }
    return std::move(probe.record);
}

} // namespace timestep
