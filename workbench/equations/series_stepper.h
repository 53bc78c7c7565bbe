#pragma once

#include "workbench/equations/typed_law.h"

namespace timestep {

/// Follows smooth equations from one Taylor series to the next.
class SeriesStepper {
public:
    /// To be called when anything else changes the state or the law.
    void forget() { series_.reset(); }

    /// False, with the state as it was, if the motion is too quick or too rough here for a series to pay.
    bool advance(const TypedLaw& law, State<anySize>& state, double dt);

private:
    bool expandAt(const TypedLaw& law, State<anySize> state, double dt);

    std::shared_ptr<const TaylorSeries> series_;
    double until_ = 0;
    int rest_ = 0; ///< steps to go before it is tried again
};

} // namespace timestep
