#pragma once

#include "workbench/run/task.h"

#include <atomic>
#include <functional>

namespace timestep {

/// Shared between long work and whoever is waiting for it.
struct Headway {
    bool mayUseThreads = true;
    std::atomic<bool> cancelled = false;
    std::atomic<double> done = 0;   ///< from 0 to 1
    const Headway* whole = nullptr; ///< of the work that this is a part of

    bool isCancelled() const { return cancelled || (whole != nullptr && whole->isCancelled()); }
};

/// Does it all now, unless it is cancelled first.
template <class Result>
std::optional<Result> completeUnlessCancelled(Task<Result> task, const Headway& headway)
{
    while (!headway.isCancelled()) {
        if (!task.resume()) {
            return task.result();
        }
    }
    return std::nullopt;
}

using NumberedTask = std::function<Task<>(std::size_t)>;

/// Does `task` for each number below `count`: on all the cores, or with no threads, in turn.
Task<> onAllCores(std::size_t count, Headway& headway, const NumberedTask& task);

} // namespace timestep
