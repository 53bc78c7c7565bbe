#pragma once

#include "engine/formula/rule.h"
#include "engine/integrate/survey.h"

namespace timestep {

/// The lines that someone has typed.
template <class System, int N>
[[gnu::noinline]] void custom(const std::shared_ptr<const Rule>& rule, const Probed<System>& system,
                              State<N>& s, double h, Scratch<N>& w)
{
    const auto noteLine = [probe = system.probe](const std::string& line, std::span<const double> value) {
        probe->record->lines.emplace_back(line, value[value.size() > 1 ? probe->component : 0]);
    };
    const auto acceleration = overSpans(system, w);
    const bool isWatched = system.probe != nullptr && system.probe->isRecording;
    applyRule(rule, spanOf(s.x), spanOf(s.v), s.t, h, std::cref(acceleration),
              isWatched ? LineWatcher(noteLine) : nullptr);
}

} // namespace timestep
