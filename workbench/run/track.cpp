#include "workbench/run/track.h"

#include <chrono>
#include <numeric>

namespace timestep {
namespace {

constexpr Step keyframeSpacing = 64;
constexpr std::ptrdiff_t mostEvents = 4000;

} // namespace

Track::Track(Lane start, std::size_t historyBytes, std::size_t keyframeBytes)
    : cursor_(std::move(start)), history_(cursor_.row().size(), historyBytes), keyframes_{cursor_},
      keyframeBudget_(keyframeBytes), keyframeBytes_(cursor_.bytes()), oldKeyframeSpacing_(keyframeSpacing)
{
    record();
}

std::optional<double> Track::endTime() const
{
    return ended_ ? std::optional(ended_->endTime()) : std::nullopt;
}

Step Track::stepFor(double t) const
{
    return ended_ && t >= ended_->endTime() ? ended_->step() : stepAtOrBefore(t, dt());
}

const Lane& Track::keyframeAtOrBefore(Step step) const
{
    // Until they are thinned, keyframes are evenly spaced and need no search.
    if (oldKeyframeSpacing_ == keyframeSpacing) {
        return keyframes_[std::min<std::size_t>(step / keyframeSpacing, keyframes_.size() - 1)];
    }
    return *std::prev(std::ranges::upper_bound(keyframes_, step, {}, &Lane::step));
}

void Track::jumpTowards(double t)
{
    if (ended_ && t >= ended_->endTime()) {
        if (cursor_.running()) {
            cursor_ = *ended_;
        }
        return;
    }
    const Step target = stepFor(t);
    const Lane& keyframe = keyframeAtOrBefore(target);
    if (cursor_.step() > target || cursor_.step() < keyframe.step() || !cursor_.running()) {
        cursor_ = keyframe;
    }
}

void Track::advanceTo(double t, const InputLog& inputs)
{
    for (const Step target = stepFor(t); cursor_.running() && cursor_.step() < target;) {
        if (ahead_ && ahead_->from == cursor_.step()) {
            cursor_ = std::move(ahead_->lane);
            ahead_.reset();
        } else {
            cursor_.advance(inputs);
        }
        record();
    }
}

void Track::finishBy(double t, const InputLog& inputs)
{

    if (!cursor_.running() || ended_ || t <= cursor_.time() || cursor_.isLarge()) {
        return;
    }
    if (!ahead_ || ahead_->from != cursor_.step()) {
        ahead_ = {cursor_.step(), cursor_};
        ahead_->lane.advance(inputs);
    }
    if (ahead_->lane.status() == Status::Finished && ahead_->lane.endTime() <= t) {
        cursor_ = ahead_->lane;
        record();
    }
}

void Track::record()
{
    if (cursor_.step() == history_.size()) {
        history_.append(cursor_.row());
        for (const Event& event : cursor_.simulation()->events()) {
            events_.push_back({event, cursor_.step()});
        }
        events_.erase(events_.begin(), events_.end() - std::min(std::ssize(events_), mostEvents));
    }
    if (const auto& ending = cursor_.simulation()->ending(); ending && ending->resumable) {
        lastRest_ = std::max(lastRest_, timeOf(cursor_.step() + 1, dt()));
    }
    if (!cursor_.running()) {
        ended_ = cursor_;
    } else if (cursor_.step() >= keyframes_.back().step() + keyframeSpacing &&
               cursor_.step() % keyframeSpacing == 0) {
        keyframes_.push_back(cursor_);
        keyframeBytes_ += cursor_.bytes();
        if (keyframeBytes_ > keyframeBudget_) {
            thinKeyframes();
        }
    }
}

void Track::setKeyframeBudget(std::size_t bytes)
{
    keyframeBudget_ = bytes;
    if (keyframeBytes_ > keyframeBudget_) {
        thinKeyframes();
    }
}

/// The newest quarter stay. The rest are spaced twice as widely until a quarter of the budget is free.
void Track::thinKeyframes()
{
    const Step recent = keyframes_[keyframes_.size() - 1 - keyframes_.size() / 4].step();
    const auto isSpare = [&](const Lane& keyframe) {
        return keyframe.step() < recent && keyframe.step() % oldKeyframeSpacing_ != 0;
    };
    for (bool widen = false; keyframeBytes_ > keyframeBudget_ / 4 * 3 && oldKeyframeSpacing_ <= recent;
         widen = true) {
        oldKeyframeSpacing_ *= widen ? 2 : 1;
        std::erase_if(keyframes_, isSpare);
        keyframeBytes_ = 0;
        for (const Lane& keyframe : keyframes_) {
            keyframeBytes_ += keyframe.bytes();
        }
    }
}

Lane Track::replayed(Step step, const InputLog& inputs) const
{
    const Lane& keyframe = keyframeAtOrBefore(step);
    Lane lane = cursor_.step() <= step && cursor_.step() > keyframe.step() ? cursor_ : keyframe;
    while (lane.running() && lane.step() < step) {
        lane.advance(inputs);
    }
    return lane;
}

const Lane& Track::lastSound(const InputLog& inputs)
{
    if (!lastSound_) {
        lastSound_ = replayed(0, inputs);
        const double largest = 100 * std::max(1.0, lastSound_->simulation()->magnitude());
        for (Step unsound = lastStep(); unsound - lastSound_->step() > 1;) { // by bisection
            const Step middle = std::midpoint(lastSound_->step(), unsound);
            if (Lane lane = replayed(middle, inputs);
                lane.step() == middle && lane.simulation()->magnitude() <= largest) {
                lastSound_ = std::move(lane);
            } else {
                unsound = middle;
            }
        }
    }
    return *lastSound_;
}

void Track::forgetFrom(double t)
{
    lastSound_.reset();
    forecastTime_.reset();
    ahead_.reset();
    const Step lastKept = stepAtOrAfter(t, dt());
    if (ended_ && ended_->step() < lastKept) {
        return;
    }
    ended_.reset();
    history_.truncate(lastKept + 1);
    events_.erase(std::ranges::upper_bound(events_, lastStep(), {}, &RecordedEvent::step), events_.end());
    while (keyframes_.back().step() > std::max<Step>(0, lastStep())) {
        keyframeBytes_ -= keyframes_.back().bytes();
        keyframes_.pop_back();
    }
    if (cursor_.step() > lastStep() || !cursor_.running()) {
        cursor_ = keyframes_.back();
        record();
    }
}

const std::vector<Interval>& Track::forecast(double t, const InputLog& inputs)
{
    if (forecastTime_ == t) {
        return forecast_;
    }
    forecastTime_ = t;
    forecast_.assign(cursor_.row().size(), {});

    const Step target = stepAtOrBefore(t, dt());
    if (ended_ || target <= lastStep() || cursor_.isLarge()) {
        return forecast_;
    }
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::microseconds(1500);
    const Lane& newest = cursor_.step() > keyframes_.back().step() ? cursor_ : keyframes_.back();
    for (Lane lane = newest;
         lane.running() && lane.step() < target && std::chrono::steady_clock::now() < deadline;) {
        lane.advance(inputs);
        for (std::size_t signal = 0; signal < forecast_.size(); ++signal) {
            forecast_[signal].include(lane.row()[signal]);
        }
    }
    return forecast_;
}

} // namespace timestep
