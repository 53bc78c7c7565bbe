#include "workbench/equations/series_stepper.h"

#include <algorithm>

namespace timestep {

bool SeriesStepper::expandAt(const TypedLaw& law, State<anySize> state, double dt)
{
    series_ = std::make_shared<const TaylorSeries>(law.seriesAt(state));
    const double size = state.magnitude();
    const double length = std::min(series_->reach(size), 64 * dt);
    if (length < dt / 16) {
        return false;
    }
    // A series carries a root on through zero, where the equations turn a corner. So they must agree at its
    // end.
    until_ = state.t + length;
    series_->evaluate(until_, state);
    law.acceleration(state.x, state.v, state.t, state.a);
    return state.a.allFinite() &&
           (state.a - series_->accelerationAt(until_)).abs().maxCoeff() * length <= 1e-12 * size;
}

bool SeriesStepper::advance(const TypedLaw& law, State<anySize>& state, double dt)
{
    rest_ = std::max(0, rest_ - 1);
    if (rest_ > 0 || !law.dynamics().expander) {
        return false;
    }
    bool isSound = series_ != nullptr || expandAt(law, state, dt);
    while (isSound && until_ < state.t + dt) {
        State<anySize> last = state;
        series_->evaluate(until_, last);
        isSound = until_ > series_->t && expandAt(law, std::move(last), dt);
    }
    if (isSound) {
        series_->evaluate(state.t + dt, state);
        state.aIsCurrent = false;
    } else {
        forget();
        rest_ = 8;
    }
    return isSound;
}

} // namespace timestep
