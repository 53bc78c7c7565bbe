#pragma once

#include "engine/integrate/probe.h"
#include "engine/integrate/state.h"

#include <algorithm>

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

/// One step of a rule from outside the engine.
template <class System, int N>
[[gnu::noinline]] void custom(const UpdateRule& rule, const Probed<System>& system, State<N>& s, double dt,
                              Scratch<N>& w)
{
    const auto noteLine = [probe = system.probe](const std::string& line, std::span<const double> value) {
        probe->record->lines.emplace_back(line, value[value.size() > 1 ? probe->component : 0]);
    };
    const auto acceleration = overSpans(system, w);
    const bool isWatched = system.probe != nullptr && system.probe->isRecording;
    rule.step(spanOf(s.x), spanOf(s.v), s.t, dt, std::cref(acceleration),
              isWatched ? LineWatcher(noteLine) : nullptr);
}

} // namespace timestep
