#pragma once

#include "engine/integrate/state.h"

namespace timestep {

/// The simplest force law, with its closed form.
template <int N>
struct ConstantAcceleration {
    Vector<N> value = Vector<N>::Zero();

    void acceleration(const Vector<N>& /*x*/, const Vector<N>& /*v*/, double /*t*/, Vector<N>& a) const
    {
        a = value;
    }
    static bool dependsOnVelocity() { return false; }

    /// s = u·t + ½a·t², v = u + a·t.
    State<N> exactly(const State<N>& from, double t) const
    {
        const double since = t - from.t;
        return {from.x + from.v * since + value * (since * since / 2), from.v + value * since, t};
    }
};

} // namespace timestep
