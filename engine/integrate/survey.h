#pragma once

#include "engine/formula/rule.h"
#include "engine/integrate/probe.h"
#include "engine/integrate/state.h"

#include <span>

namespace timestep {

/// Any system, over plain lists of numbers.

template <class System, int N>
auto overSpans(const System& system, Scratch<N>& w)
{
    return [&](std::span<const double> x, std::span<const double> v, double t, std::span<double> a) {
        std::ranges::copy(x, w.x.begin());
        std::ranges::copy(v, w.v.begin());
        system.acceleration(w.x, w.v, t, w.a);
        std::ranges::copy(w.a, a.begin());
    };
}

template <int N>
std::span<double> spanOf(Vector<N>& values)
{
    return {values.data(), static_cast<std::size_t>(values.size())};
}

/// Adds to a record what is true of the system at the start of its step: the motion, and the quickest mode.
void survey(StepRecord& record, const AnyAcceleration& acceleration, std::span<const double> x,
            std::span<const double> v, std::size_t component);

} // namespace timestep
