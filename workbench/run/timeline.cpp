#include "workbench/run/timeline.h"

#include <utility>

namespace timestep {
namespace {

/// The time of the first input that only one of the logs has.
std::optional<double> firstDifference(const InputLog& a, const InputLog& b)
{
    const std::size_t same = a.commonPrefix(b);
    Interval times;
    for (const InputLog* log : {&a, &b}) {
        if (same < log->size()) {
            times.include((*log)[same].t);
        }
    }
    return times.empty() ? std::nullopt : std::optional(times.low);
}

} // namespace

void Timeline::setExperiment(std::shared_ptr<const Experiment> experiment)
{
    if (experiment == experiment_) {
        return;
    }
    std::vector<Track> old = std::exchange(tracks_, {});
    std::vector<LaneSetup> oldLanes;
    if (experiment_ && experiment_->lesson == experiment->lesson && experiment_->scene == experiment->scene &&
        experiment_->partSignals == experiment->partSignals &&
        experiment->lesson->only(false, experiment_->parameters) ==
            experiment->lesson->only(false, experiment->parameters)) {
        oldLanes = experiment_->lanes;
        if (const auto changed = firstDifference(experiment_->inputs, experiment->inputs)) {
            const std::size_t shared = experiment_->inputs.commonPrefix(experiment->inputs);
            const double lastShared = shared > 0 ? experiment->inputs[shared - 1].t : 0;
            for (Track& track : old) {
                // Whether a lane ends when it comes to rest depends on whether any input is still to come.
                track.forgetFrom(track.lastRest() >= lastShared ? std::min(lastShared, *changed) : *changed);
            }
        }
    }
    experiment_ = std::move(experiment);

    const std::size_t share = budget_ / mostLanes;
    for (std::size_t lane = 0; lane < experiment_->lanes.size(); ++lane) {
        const auto same =
            std::ranges::find_if(oldLanes, [&setup = experiment_->lanes[lane]](const LaneSetup& other) {
                return other.overrides == setup.overrides && other.colour == setup.colour;
            });
        if (same == oldLanes.end()) {
            Lane start(*experiment_, lane);
            const std::size_t forRows = start.isLarge() ? share / 4 : share / 4 * 3;
            tracks_.emplace_back(std::move(start), forRows, share - forRows);
            continue;
        }
        const auto kept = old.begin() + (same - oldLanes.begin());
        tracks_.push_back(std::move(*kept));
        old.erase(kept);
        oldLanes.erase(same);
    }
    // A large model needs the room that the lanes not in use leave.
    for (Track& track : tracks_) {
        if (track.cursor().isLarge()) {
            track.setKeyframeBudget(budget_ / tracks_.size() - share / 4);
        }
    }
}

void Timeline::clear()
{
    experiment_.reset();
    tracks_.clear();
}

double Timeline::seek(double t, Deadline deadline)
{
    double reached = t;
    double slice = std::numeric_limits<double>::infinity();
    for (Track& track : tracks_) {
        track.jumpTowards(t);
        if (track.cursor().running()) {
            reached = std::min(reached, track.cursor().time());
            slice = std::min(slice, track.dt());
        }
    }
    // The lanes advance together, in slices that grow while they are quick, so that a look at the wall
    // clock costs little and the deadline is still kept.
    auto now = std::chrono::steady_clock::now();
    do {
        reached = std::min(t, reached + slice);
        for (Track& track : tracks_) {
            track.advanceTo(reached, experiment_->inputs);
            if (reached == t) {
                track.finishBy(t, experiment_->inputs);
            }
        }
        if (const auto end = endTime(); end && *end <= reached) {
            return *end;
        }
        const auto before = std::exchange(now, std::chrono::steady_clock::now());
        slice *= now - before < std::chrono::microseconds(200) ? 2 : 1;
    } while (reached < t && now < deadline);
    return reached;
}

double Timeline::recordedTime() const
{
    double time = 0;
    for (const Track& track : tracks_) {
        time = std::max(time, track.endTime().value_or(track.rowTime(track.lastStep())));
    }
    return time;
}

std::optional<double> Timeline::endTime() const
{
    const auto hasEnded = [](const Track& track) { return track.endTime().has_value(); };
    return std::ranges::all_of(tracks_, hasEnded) ? std::optional(recordedTime()) : std::nullopt;
}

std::optional<double> Timeline::stepAfterEvent(double t) const
{
    Interval times;
    for (const Track& track : tracks_) {
        const auto next =
            std::ranges::upper_bound(track.events(), stepAtOrBefore(t, track.dt()), {}, &RecordedEvent::step);
        if (next != track.events().end()) {
            times.include(timeOf(next->step, track.dt()));
        }
    }
    return times.empty() ? std::nullopt : std::optional(times.low);
}

std::size_t Timeline::bytes() const
{
    std::size_t total = 0;
    for (const Track& track : tracks_) {
        total += track.bytes();
    }
    return total;
}

} // namespace timestep
