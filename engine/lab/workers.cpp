#include "engine/lab/workers.h"

#include <future>
#include <thread>
#include <vector>

namespace timestep {

void onAllCores(std::size_t count, Headway& headway, const std::function<void(std::size_t)>& job)
{
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t i = next++; i < count && !headway.cancelled; i = next++) {
            job(i);
            headway.done += 1 / static_cast<double>(count);
        }
    };
    std::vector<std::future<void>> others;
    while (others.size() + 1 < std::min<std::size_t>(count, std::thread::hardware_concurrency())) {
        others.push_back(std::async(std::launch::async, work));
    }
    work();
    for (std::future<void>& other : others) {
        other.get();
    }
}

} // namespace timestep
