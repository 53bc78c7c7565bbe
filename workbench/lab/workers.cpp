#include "workbench/lab/workers.h"

#include <future>
#include <thread>
#include <vector>

namespace timestep {

Task<> onAllCores(std::size_t count, Headway& headway, const NumberedTask& task)
{
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> finished = 0;
    const auto work = [&]() -> Task<> {
        for (std::size_t i = next++; i < count; i = next++) {
            co_await task(i);
            headway.done = static_cast<double>(++finished) / static_cast<double>(count);
        }
        co_return {};
    };
    if (!headway.mayUseThreads) {
        co_return co_await work();
    }
    const auto onOneCore = [&] { completeUnlessCancelled(work(), headway); };
    std::vector<std::future<void>> others;
    while (others.size() + 1 < std::min<std::size_t>(count, std::thread::hardware_concurrency())) {
        others.push_back(std::async(std::launch::async, onOneCore));
    }
    onOneCore();
    for (std::future<void>& other : others) {
        other.get();
    }
    co_yield {}; // if it was cancelled, it ends here
    co_return {};
}

} // namespace timestep
