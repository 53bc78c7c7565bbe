#pragma once

#include "workbench/run/track.h"

#include <chrono>

namespace timestep {

/// All the lanes of an experiment on one clock, which can be moved to any time. What it then holds depends
/// on the experiment and that time alone, never on the way there.
class Timeline {
public:
    using Deadline = std::chrono::steady_clock::time_point;

    static constexpr std::size_t defaultBudget = 250'000'000; // bytes

    explicit Timeline(std::size_t budgetBytes = defaultBudget) : budget_(budgetBytes) {}

    /// Keeps as much of the record as the change leaves true.
    void setExperiment(std::shared_ptr<const Experiment> experiment);
    void clear();

    /// Moves every lane to time t, or as far as the deadline allows, and returns the time reached. That is
    /// also less than t if every lane has ended before it.
    double seek(double t, Deadline deadline = Deadline::max());

    const Experiment& experiment() const { return *experiment_; }
    const std::vector<Track>& tracks() const { return tracks_; }
    Track& track(std::size_t lane) { return tracks_[lane]; }

    /// How far the record goes.
    double recordedTime() const;

    /// When the last lane stops running, once all have.
    std::optional<double> endTime() const;
    /// The end of the first recorded step after time t in which any lane has an event.
    std::optional<double> stepAfterEvent(double t) const;

    std::size_t bytes() const;

private:
    std::size_t budget_;
    std::shared_ptr<const Experiment> experiment_;
    std::vector<Track> tracks_;
};

} // namespace timestep
