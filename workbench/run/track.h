#pragma once

#include "workbench/run/history.h"
#include "workbench/run/lane.h"

#include <deque>

namespace timestep {

struct RecordedEvent : Event {
    Step step; ///< of the row that it came with
};

/// The record of one lane: its rows, and keyframes from which any step can be replayed exactly.
class Track {
public:
    Track(Lane start, std::size_t historyBytes, std::size_t keyframeBytes);

    /// The lane at the step being shown.
    const Lane& cursor() const { return cursor_; }
    const History& history() const { return history_; }
    /// The latest few thousand that are recorded, in order.
    const std::deque<RecordedEvent>& events() const { return events_; }
    void setKeyframeBudget(std::size_t bytes);
    double dt() const { return cursor_.dt(); }
    Step lastStep() const { return history_.size() - 1; }
    double rowTime(Step step) const
    {
        return ended_ && step == ended_->step() ? ended_->time() : timeOf(step, dt());
    }
    std::size_t bytes() const
    {
        return history_.bytes() + keyframeBytes_ + events_.size() * sizeof(RecordedEvent);
    }

    /// When the lane stops running, once the record has got that far.
    std::optional<double> endTime() const;

    /// The step that the lane shows at time t.
    Step stepFor(double t) const;

    /// Puts the cursor as near to time t as it can get without passing it or taking a step.
    void jumpTowards(double t);

    /// Steps the cursor on to time t, recording what is new.
    void advanceTo(double t, const InputLog& inputs);

    /// Takes the coming step too, if the run finishes inside it by time t.
    void finishBy(double t, const InputLog& inputs);

    /// A copy of the lane at a recorded step.
    Lane replayed(Step step, const InputLog& inputs) const;

    /// For a lane that has blown up: itself at about the last step when it could still be drawn.
    const Lane& lastSound(const InputLog& inputs);

    /// The latest recorded time at which the model was at rest; negative if never.
    double lastRest() const { return lastRest_; }

    /// Forgets all that an input at time t would change.
    void forgetFrom(double t);

    /// The extent of each signal from the end of the record on to time t, if nothing more is done to the
    /// run. It looks only as far as it can in a few milliseconds.
    const std::vector<Interval>& forecast(double t, const InputLog& inputs);

private:
    const Lane& keyframeAtOrBefore(Step step) const;
    void record();
    void thinKeyframes();

    Lane cursor_;
    /// The step that `finishBy` last tried, kept so that it need not be taken twice.
    struct Ahead {
        Step from;
        Lane lane;
    };
    std::optional<Ahead> ahead_;
    History history_;
    std::deque<RecordedEvent> events_;
    std::deque<Lane> keyframes_;
    std::optional<Lane> ended_;
    std::optional<Lane> lastSound_;
    std::size_t keyframeBudget_;
    std::size_t keyframeBytes_;
    Step oldKeyframeSpacing_;
    double lastRest_ = -1;
    std::optional<double> forecastTime_;
    std::vector<Interval> forecast_;
};

} // namespace timestep
