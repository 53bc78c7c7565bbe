#include "ui/model/player.h"

namespace timestep {
namespace {

/// After a stall the run carries on from where it was, and does not leap.
constexpr double longestFrame = 0.1;

} // namespace

bool playsAtOnce(const Document& document)
{
    return document.time == 0 && !document.experiment.lesson->interaction.isGame &&
           std::ranges::none_of(document.view.graphs, &GraphSpec::concealed);
}

Player::Player()
{
    timer_.setTimerType(Qt::PreciseTimer);
    timer_.setInterval(16);
    connect(&timer_, &QTimer::timeout, this, [this] {
        const double seconds = static_cast<double>(sinceTick_.nsecsElapsed()) * 1e-9;
        sinceTick_.start();
        advance(seconds);
        physics_.hurry();
    });
}

void Player::show(const Document& document)
{
    Experiment wanted = document.experiment.recording(document.view.graphs);
    if (!request_.experiment || *request_.experiment != wanted) {
        committed_ = request_.experiment ? now() : request_.clock;
        request_.clock = std::max(request_.clock, committed_);
        request_.experiment = std::make_shared<const Experiment>(std::move(wanted));
    }
    request_.view = document.view;
    refresh();
}

void Player::start(const Document& document)
{
    forget_ = true;
    snapshot_.reset();
    request_.probe.reset();
    request_.pauseAfter.reset();
    request_.phase = document.time > 0 ? document.phase : 0;
    span_ = document.span();
    window_ = TimeWindow(span_);
    window_.follow(document.time);
    request_.clock = committed_ = document.time;
    request_.experiment.reset();
    show(document);
    if (halted_ && playsAtOnce(document)) {
        play();
    }
}

double Player::now() const
{
    const Experiment& experiment = *request_.experiment;
    if (!hasEnded()) {
        return experiment.stepTimeAtOrBefore(request_.clock);
    }
    // A run that can carry on does so from the end of the step that it stopped in.
    return isOver() ? request_.clock : experiment.stepTimeAfter(experiment.stepTimeBefore(request_.clock));
}

bool Player::isOver() const
{
    return hasEnded() && std::ranges::none_of(snapshot_->lanes, &LaneShot::resumable);
}

void Player::play()
{
    if (hasEnded()) {
        seek(0);
    }
    resume();
}

void Player::resume()
{
    if (isPlaying()) {
        return;
    }
    halted_ = false;
    pace_ = 1;
    owed_ = 0;
    sinceTick_.start();
    timer_.start();
    emit playingChanged(true);
}

void Player::pause()
{
    halted_ = false;
    timer_.stop();
    seek(now());
    emit playingChanged(false);
}

void Player::seek(double t)
{
    const auto end = snapshot_ && snapshot_->ended ? std::optional(snapshot_->clock) : std::nullopt;
    committed_ = t == end ? t : request_.experiment->stepTimeAtOrBefore(t);
    moveTo(committed_);
}

void Player::stopJump()
{
    if (progress()) {
        seek(snapshot_->clock);
    }
}

void Player::setPhase(int phase)
{
    request_.phase = phase;
    refresh();
}

void Player::beginPhases()
{
    pause();
    Interval times;
    for (std::size_t lane = 0; snapshot_ && lane < snapshot_->lanes.size(); ++lane) {
        times.include(snapshot_->lanes[lane].frame.phasesAt.value_or(now()));
    }
    if (!times.empty() && times.high < now()) { // the clock and the graphs go back to it too
        seek(request_.experiment->stepTimeAfter(times.high));
    }
    setPhase(1);
}

void Player::nextPhase()
{
    setPhase(snapshot_ && phase() < snapshot_->phaseCount() ? phase() + 1 : 0);
}

void Player::stepForward()
{
    if (hasNextPhase()) {
        setPhase(phase() + 1);
        return;
    }
    pause();
    seek(request_.experiment->stepTimeAfter(now()));
}

void Player::stepBack()
{
    if (phase() > 1) {
        setPhase(phase() - 1);
        return;
    }
    pause();
    seek(request_.experiment->stepTimeBefore(now()));
}

void Player::advance(double seconds)
{
    owed_ = std::min(owed_ + seconds, longestFrame);
    if (waiting_) {
        return;
    }
    const double next = request_.clock + std::exchange(owed_, 0) * speed_;
    if (const double pause = request_.view.pause; request_.clock < pause - 1e-9 && next >= pause - 1e-9) {
        halt();
        seek(request_.experiment->stepTimeAfter(request_.experiment->stepTimeBefore(pause)));
    } else {
        moveTo(next, request_.view.shows(Layer::PauseAtImpacts));
    }
}

void Player::halt()
{
    halted_ = halted_ || isPlaying();
    timer_.stop();
    emit playingChanged(false);
}

void Player::setSpeed(double speed)
{
    speed_ = speed;
    emit speedChanged(speed);
}

void Player::setProbe(std::optional<double> t)
{
    request_.probe = t;
    refresh();
}

void Player::setWantsArithmetic(bool wanted)
{
    wantsArithmetic_ = wanted;
    refresh();
}

void Player::setColumns(int columns)
{
    if (std::exchange(request_.columns, columns) != columns) {
        refresh();
    }
}

void Player::zoomTime(bool in, double anchor)
{
    window_.zoom(in, anchor);
    refresh();
}

void Player::resetZoom()
{
    window_ = TimeWindow(span_);
    moveTo(request_.clock);
}

std::optional<double> Player::slowedTo() const
{
    return isPlaying() && pace_ < 0.85 ? std::optional(pace_ * speed_) : std::nullopt;
}

std::optional<double> Player::progress() const
{
    const bool behind = snapshot_ && !snapshot_->isComplete() && snapshot_->clock < committed_ &&
                        committed_ - snapshot_->clock > longestFrame * speed_;
    return behind ? std::optional(snapshot_->clock / committed_) : std::nullopt;
}

void Player::moveTo(double t, bool stopsAtEvents)
{
    request_.pauseAfter = stopsAtEvents ? std::optional(request_.clock) : std::nullopt;
    request_.phase = t == request_.clock ? request_.phase : 0;
    request_.clock = t;
    window_.follow(t);
    refresh();
}

/// One request is in flight at a time, and the next carries all that has changed since.
void Player::refresh()
{
    stale_ = waiting_;
    if (!waiting_) {
        waiting_ = true;
        request_.window = window_.range();
        request_.wantsArithmetic = wantsArithmetic_ && !isPlaying();
        const auto snapshot = std::make_shared<Snapshot>();
        const auto take = [this, snapshot, request = request_, forgets = std::exchange(forget_, false)] {
            if (forgets) {
                timeline_.clear();
            }
            constexpr std::chrono::milliseconds mostOfAFrame(13);
            *snapshot = takeSnapshot(timeline_, request, std::chrono::steady_clock::now() + mostOfAFrame);
        };
        physics_.start(Worker::inOneGo(take), [this, snapshot](const std::exception_ptr& error) {
            error ? std::rethrow_exception(error) : receive(snapshot);
        });
    }
}

void Player::receive(const std::shared_ptr<const Snapshot>& snapshot)
{
    waiting_ = false;
    if (forget_) { // it is of the run before
        refresh();
        return;
    }
    const double before = snapshot_ ? snapshot_->clock : snapshot->clock;
    snapshot_ = snapshot;
    const Snapshot& got = *snapshot;
    if (got.request.clock > std::max(before, committed_)) {
        pace_ += 0.1 * (std::max(0.0, got.clock - before) / (got.request.clock - before) - pace_);
    }

    const bool isCurrent =
        got.request.clock == request_.clock && got.request.experiment == request_.experiment;
    if (got.metEvent && got.request.clock == request_.clock) {
        request_.clock = committed_ = got.clock;
        request_.pauseAfter.reset();
        request_.phase = got.request.phase;
        halt();
    } else if (isCurrent && got.ended) {
        window_.fallBack(request_.clock, got.clock);
        request_.clock = committed_ = got.clock;
        stale_ = stale_ || window_.range() != got.request.window;
        halt();
    } else if (isCurrent && !got.isComplete()) {
        // Playback slows to what the machine can do. A jump carries on until it arrives.
        request_.clock = std::max(got.clock, committed_);
        stale_ = stale_ || got.clock < committed_;
    }
    if (stale_) {
        refresh();
    } else if (isPlaying() && owed_ > 0) {
        advance(0);
    }
    emit shown(snapshot);
}

} // namespace timestep
