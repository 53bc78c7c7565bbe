#pragma once

#include <atomic>
#include <functional>

namespace timestep {

/// Shared between a study and whoever is waiting for it.
struct Headway {
    std::atomic<bool> cancelled = false;
    std::atomic<double> done = 0; ///< from 0 to 1
};

/// Calls `job` with each number below `count`, on all the cores, until the study is cancelled.
void onAllCores(std::size_t count, Headway& headway, const std::function<void(std::size_t)>& job);

} // namespace timestep
