#include "workbench/lab/scoreboard.h"

#include "workbench/text/round.h"

namespace timestep {

ScoreKeeper::ScoreKeeper(const Experiment& experiment, std::size_t lane)
    : experiment_(laneAlone(experiment, lane)), lane_(experiment_, 0), distance_(experiment),
      velocity_(experiment.signalIndex(experiment.lesson->lab->v))
{
    if (usesIntegrator(experiment, lane) && lane_.bytes() < 100'000) {
        truth_.emplace(laneAlone(experiment, lane, {{"integrator", referenceIntegrator}}), 0);
    }
    if (std::ranges::count(experiment.lesson->signalSpecs, "energy", &SignalSpec::key) > 0 &&
        experiment.laneHas(lane, "energy")) {
        energy_ = experiment.signalIndex("energy");
    }
    compare();
}

void ScoreKeeper::Turns::watch(double t, double dt, double before, double after)
{
    if (before * after < 0) {
        times.push_back(t - dt * after / (after - before));
    }
}

void ScoreKeeper::compare()
{
    if (!truth_ || truth_->step() != lane_.step()) {
        return;
    }
    score_.error = distance_(lane_.row(), truth_->row());
    score_.worstError = std::max(*score_.error, score_.worstError.value_or(0));
    if (energy_ && (largestEnergy_ = std::max(largestEnergy_, std::abs(truth_->row()[*energy_]))) > 0) {
        score_.energyDrift = (lane_.row()[*energy_] - truth_->row()[*energy_]) / largestEnergy_;
    }
    // A turn comes every half cycle.
    const std::vector<double>& exact = turns_[1].times;
    if (const std::size_t both = std::min(turns_[0].times.size(), exact.size()); both >= 2) {
        score_.phaseLead =
            180 * (exact[both - 1] - turns_[0].times[both - 1]) / (exact[both - 1] - exact[both - 2]);
    }
}

Task<Score> ScoreKeeper::scoreAt(double t)
{
    const auto advance = [&](Lane& lane, Turns& turns) {
        const double before = lane.row()[velocity_];
        lane.advance(experiment_.inputs);
        turns.watch(lane.time(), lane.dt(), before, lane.row()[velocity_]);
    };
    while (lane_.running() && lane_.step() < stepAtOrBefore(t, lane_.dt())) {
        co_yield {};
        const Probe probe;
        advance(lane_, turns_[0]);
        score_.evaluations += static_cast<double>(probe.evaluations);
        if (truth_ && truth_->running()) {
            advance(*truth_, turns_[1]);
        }
        compare();
    }
    score_.t = lane_.time();
    score_.blewUp = lane_.status() == Status::Diverged;
    co_return score_;
}

void equaliseCost(Document& document)
{
    restart(document);
    Experiment& experiment = document.experiment;
    const double shared = experiment.parameters.number("dt");
    std::vector<double> costs;
    for (std::size_t index = 0; index < experiment.lanes.size(); ++index) {
        Lane lane(laneAlone(experiment, index, {{"dt", shared}}), 0);
        if (lane.running()) { // Verlet's first step is its only one with two evaluations
            lane.advance(experiment.inputs);
        }
        const Probe probe;
        double steps = 0;
        for (; lane.running() && steps < (lane.isLarge() ? 2 : 20); ++steps) {
            lane.advance(experiment.inputs);
        }
        costs.push_back(
            std::max(1.0, roundTo(static_cast<double>(probe.evaluations) / std::max(1.0, steps), 0.1)));
    }
    for (std::size_t lane = 0; lane < costs.size(); ++lane) {
        const double dt =
            experiment.lesson->parameter("dt").limits.clamp(shared * costs[lane] / std::ranges::min(costs));
        experiment.lanes[lane].overrides["dt"] = roundTo(dt, decimal(1, decimalExponent(dt) - 5));
    }
}

} // namespace timestep
