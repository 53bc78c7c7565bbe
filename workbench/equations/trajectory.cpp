#include "workbench/equations/trajectory.h"

#include "engine/integrate/integrate.h"

#include <algorithm>
#include <cmath>

namespace timestep {

namespace {

constexpr double sameInstant = 1e-7;  // seconds between two firings of an event that is piling up
constexpr double quickestBuzz = 1e-4; // seconds between two crossings that are no longer followed

int signOf(double value)
{
    return value > 0 ? 1 : value < 0 ? -1 : 0;
}

} // namespace

void Trajectory::setNumbers(const std::vector<double>& numbers)
{
    law_.setNumbers(numbers);
    place(state_);
}

void Trajectory::place(State<anySize> state)
{
    state_ = std::move(state);
    state_.aIsCurrent = false;
    series_.forget();
    if (care_) {
        takeSides(nullptr);
    }
}

bool Trajectory::holds(std::size_t trigger, const State<anySize>& state) const
{
    law_.evaluate(law_.dynamics().triggers, state, false);
    return law_[law_.dynamics().equations.triggers[trigger].condition] > 0.5;
}

/// A moment later if `way` is 1, or earlier if it is −1.
State<anySize> Trajectory::aMoment(const State<anySize>& state, double way) const
{
    const double moment = 1e-6 * way;
    TypedLaw::Values a(state.x.size());
    law_.acceleration(state.x, state.v, state.t, a);
    return {state.x + state.v * moment, state.v + a * moment, state.t + moment};
}

std::optional<std::size_t> Trajectory::eventThatWaits() const
{
    for (std::size_t i = 0; i < law_.dynamics().equations.triggers.size(); ++i) {
        if (holds(i, state_) && holds(i, aMoment(state_, -1)) && holds(i, aMoment(state_, 1))) {
            return i;
        }
    }
    return std::nullopt;
}

void Trajectory::setCare(Care care)
{
    if (std::exchange(care_, care) != care) {
        sides_.assign(law_.dynamics().watches.size(), 0);
        lastFired_.resize(law_.dynamics().equations.triggers.size(), -1);
        takeSides(nullptr);
    }
}

bool Trajectory::isWatched(std::size_t watch) const
{
    return care_ == Care::Switches ||
           (care_ == Care::Jumps && law_.dynamics().watches[watch].mode != Formulas::zero);
}

void Trajectory::observe(Point& point) const
{
    const Dynamics& dynamics = law_.dynamics();
    law_.evaluate(dynamics.triggers, point.state, false);
    for (const Equations::Trigger& trigger : dynamics.equations.triggers) {
        point.conditions.push_back(law_[trigger.condition] > 0.5);
    }
    law_.evaluate(dynamics.gaps, point.state);
    for (const Dynamics::Watch& watch : dynamics.watches) {
        point.gaps.push_back(law_[watch.gap]);
        point.rates.push_back(law_[watch.rate]);
    }
}

Trajectory::Point Trajectory::ahead(const Method& method, const Point& from, double dt) const
{
    Point to{from.state, dt};
    to.isSolved = integrate(method, law_, to.state, dt);
    to.hasHappened = !to.isSolved;
    observe(to);
    for (std::size_t i = 0; i < to.conditions.size(); ++i) {
        to.hasHappened = to.hasHappened || (to.conditions[i] && !from.conditions[i]);
    }
    for (std::size_t i = 0; i < to.gaps.size(); ++i) {
        // Rounding may have left it a hair on the wrong side of a switch that it is leaving.
        const bool hasCrossed = sides_[i] == 0
                                    ? signOf(to.gaps[i]) != 0
                                    : sides_[i] * to.gaps[i] < std::min(0.0, sides_[i] * from.gaps[i]);
        to.hasHappened =
            to.hasHappened || (isWatched(i) && (law_.isSliding(i) ? law_.leavesTo(i) != 0 : hasCrossed));
    }
    return to;
}

/// Whether no gap can have gone through zero and back between the two.
bool Trajectory::isResolved(const Point& from, const Point& to) const
{
    const double dt = to.ahead;
    for (std::size_t i = 0; i < to.gaps.size(); ++i) {
        const double first = sides_[i] * from.gaps[i];
        const double last = sides_[i] * to.gaps[i];
        const double fall = -sides_[i] * from.rates[i] * dt;
        const double rise = sides_[i] * to.rates[i] * dt;
        // The trapezium rule on its rates must come near to its change.
        const double surprise = std::abs(last - first - (rise - fall) / 2);
        const bool isWild = surprise > 0.3 * std::min(std::abs(first), std::abs(last)) &&
                            surprise > 0.1 * std::max(std::abs(fall), std::abs(rise));
        // If it turns, it stays above the point where the tangents at its ends meet.
        const bool mayDip = fall > 0 && rise > 0 && last > 0 && first * rise + last * fall < fall * rise;
        if (isWild || mayDip) {
            return false;
        }
    }
    return true;
}

/// The last point before something happened and the first after, as near together as time can be told. It
/// uses Newton's method on a gap that has changed sign, and bisection if that is slow.
std::pair<Trajectory::Point, Trajectory::Point> Trajectory::locate(const Method& method, const Point& from,
                                                                   Point after) const
{
    constexpr int mostTries = 100;
    constexpr int mostByNewton = 10;
    const double finest = 2 * std::numeric_limits<double>::epsilon() * (from.state.t + after.ahead);
    Point before = from;
    const Point* latest = &after;
    for (int tries = 0; tries < mostTries && after.ahead - before.ahead > 2 * finest &&
                        (after.isSolved || tries < mostByNewton);
         ++tries) {
        double guess = (before.ahead + after.ahead) / 2;
        for (std::size_t i = 0; tries < mostByNewton && after.isSolved && i < after.gaps.size(); ++i) {
            const double root = latest->ahead - latest->gaps[i] / latest->rates[i];
            if (signOf(before.gaps[i]) != signOf(after.gaps[i]) && root > before.ahead - finest &&
                root < after.ahead + finest) {
                guess = std::clamp(root, before.ahead + finest, after.ahead - finest);
                break;
            }
        }
        Point trial = ahead(method, from, guess);
        Point& replaced = trial.hasHappened ? after : before;
        replaced = std::move(trial);
        latest = &replaced;
    }
    return {std::move(before), std::move(after)};
}

/// Whether the two sides' laws differ in a way that could hold the motion on the switch.
bool Trajectory::maySlide(std::size_t watch)
{
    const Dynamics::Watch& own = law_.dynamics().watches[watch];
    const double speed = std::abs(law_[own.rate]);
    const auto tendency = [&](int side) {
        law_.hold(watch, side);
        law_.evaluate(law_.dynamics().tendencies, state_);
        return law_[own.tendency];
    };
    const double below = tendency(-1);
    const double above = tendency(1);
    return above < below && (!own.isOfPosition || 2 * speed <= quickestBuzz * std::min(below, -above));
}

/// Holds each switch to the side that the motion is on, or lets it slide. A switch that was crossed just
/// before `arrival` is one that the motion is on, unless an event has since moved its gap.
void Trajectory::takeSides(const Point* arrival)
{
    const Dynamics& dynamics = law_.dynamics();
    bool isStale = true;
    for (std::size_t i = 0; i < dynamics.watches.size(); ++i) {
        if (std::exchange(isStale, false)) {
            law_.evaluate(dynamics.gaps, state_);
        }
        const Dynamics::Watch& watch = dynamics.watches[i];
        const double gap = law_[watch.gap];
        const bool wasSliding = law_.isSliding(i);
        const bool isOn = gap == 0 || (arrival != nullptr && arrival->gaps[i] == gap &&
                                       (wasSliding || signOf(gap) != sides_[i]));
        const int side = !isWatched(i)                                            ? 0
                         : gap != 0                                               ? signOf(gap)
                         : watch.tendency == Formulas::zero || watch.isOfPosition ? signOf(law_[watch.rate])
                                                                                  : 0;
        isStale = watch.mode != Formulas::zero && (isOn || wasSliding || side != sides_[i]);
        const bool slides = isOn && isWatched(i) && watch.tendency != Formulas::zero && maySlide(i);
        sides_[i] = slides ? 0 : side;
        slides ? law_.slide(i) : law_.hold(i, side);
    }
    releaseSliders();
}

/// Those that both sides do not push back to.
void Trajectory::releaseSliders()
{
    law_.evaluate(law_.dynamics().gaps, state_);
    for (std::size_t i = 0; i < sides_.size(); ++i) {
        if (law_.isSliding(i) && law_.leavesTo(i) != 0) {
            law_.hold(i, sides_[i] = law_.leavesTo(i));
        }
    }
}

/// All of an event's changes are worked out from the values before it.
State<anySize> Trajectory::changed(const Equations::Trigger& trigger, State<anySize> state) const
{
    law_.evaluate(law_.dynamics().triggers, state, false);
    for (const auto& [target, value] : trigger.changes) {
        for (Eigen::Index i = 0; const Equations::Variable& variable : law_.dynamics().equations.variables) {
            state.x[i] = variable.x == target ? law_[value] : state.x[i];
            state.v[i] = variable.v == target ? law_[value] : state.v[i];
            ++i;
        }
    }
    return state;
}

Trajectory::Outcome Trajectory::fire(const Point& from, const Point& before, const Point& after)
{
    const std::vector<Equations::Trigger>& triggers = law_.dynamics().equations.triggers;
    state_ = after.state;
    State<anySize> justBefore = before.state;
    std::vector<bool> isSpent = from.conditions;
    std::vector<std::size_t> fired;
    for (std::size_t i = 0; i < triggers.size();) {
        if (isSpent[i] || !(after.conditions[i] || holds(i, state_))) {
            ++i;
            continue;
        }
        state_ = changed(triggers[i], state_);
        justBefore = changed(triggers[i], justBefore);
        if (triggers[i].stops || state_.t - std::exchange(lastFired_[i], state_.t) < sameInstant) {
            return triggers[i].stops ? Outcome::Stopped : Outcome::PiledUp;
        }
        isSpent[i] = true;
        fired.push_back(i);
        i = 0; // its changes may have set off an earlier one
    }
    // A ball that has bounced goes on from just above the floor, so that even the smallest bounce is seen to
    // end.
    if (std::ranges::any_of(fired, [&](std::size_t i) { return holds(i, state_); })) {
        const State<anySize> soon = aMoment(justBefore, 1);
        justBefore.t = state_.t;
        if (std::ranges::none_of(fired,
                                 [&](std::size_t i) { return holds(i, justBefore) || holds(i, soon); })) {
            state_ = justBefore;
        }
    }
    return Outcome::Whole;
}

Trajectory::Outcome Trajectory::advanceInPieces(const Method& method, double dt)
{
    const std::size_t mostPieces = 40'000'000 / (law_.bytes() + 1000); // keeps any one step short
    double left = dt;
    for (std::size_t pieces = 0; left > 0; ++pieces) {
        if (pieces == mostPieces) {
            return Outcome::Restless;
        }
        Point from{state_};
        observe(from);
        for (std::size_t i = 0; from.state.t == 0 && i < from.conditions.size();
             ++i) { // y <= 0 may become true at the very start
            from.conditions[i] = from.conditions[i] && holds(i, aMoment(from.state, -1));
        }
        const double length = care_ == Care::Switches && piece_ < 0.9 * left ? piece_ : left;
        Point to = ahead(method, from, length);
        if (care_ == Care::Switches && to.isSolved && length > 1e-7 * dt && !isResolved(from, to)) {
            piece_ = length / 2;
            continue;
        }
        piece_ = std::max(piece_, 2 * length);
        if (!to.hasHappened) {
            state_ = std::move(to.state);
            left -= length;
            continue;
        }
        const auto [before, after] = locate(method, from, std::move(to));
        if (const Outcome outcome = after.isSolved ? fire(from, before, after) : Outcome::Failed;
            outcome != Outcome::Whole) {
            return outcome;
        }
        state_.aIsCurrent = false;
        takeSides(&after);
        left -= after.ahead;
    }
    return Outcome::Whole;
}

Trajectory::Outcome Trajectory::advance(const Method& method, double t, double dt)
{
    const bool isAdaptive = method.kind == Method::Adaptive || method.kind == Method::Reference;
    const bool isImplicit = method.kind == Method::ImplicitEuler || method.kind == Method::ImplicitMidpoint;
    state_.t = t;
    setCare(isAdaptive ? Care::Switches : isImplicit ? Care::Jumps : Care::Events);
    const Equations& equations = law_.dynamics().equations;
    const bool isSmooth = equations.triggers.empty() && (sides_.empty() || care_ == Care::Events);
    // What listens to the adaptive method is shown Dormand and Prince's evaluations.
    if (isSmooth && isAdaptive && (method.kind == Method::Reference || Probe::current == nullptr) &&
        series_.advance(law_, state_, dt)) {
        return Outcome::Whole;
    }
    series_.forget();
    const Outcome outcome = !isSmooth                             ? advanceInPieces(method, dt)
                            : integrate(method, law_, state_, dt) ? Outcome::Whole
                                                                  : Outcome::Failed;
    state_.t = outcome == Outcome::Whole ? t + dt : state_.t;
    for (Eigen::Index i = 0; const Equations::Variable& variable : equations.variables) {
        state_.x[i] = variable.isSecondOrder ? state_.x[i] : 0;
        ++i;
    }
    return outcome;
}

} // namespace timestep
