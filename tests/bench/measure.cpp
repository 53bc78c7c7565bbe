#include "tests/bench/measure.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

namespace timestep {

double secondsFor(const Job& work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double percentile(std::vector<double> values, double fraction)
{
    std::ranges::sort(values);
    return values[static_cast<std::size_t>(fraction * static_cast<double>(values.size() - 1))];
}

std::pair<double, double> sideBySide(const Job& ours, const Job& peer, int rounds)
{
    std::vector<double> ourTimes;
    std::vector<double> peerTimes;
    for (int round = 0; round < rounds; ++round) {
        ourTimes.push_back(secondsFor(ours));
        peerTimes.push_back(secondsFor(peer));
    }
    return {percentile(ourTimes, 0.5), percentile(peerTimes, 0.5)};
}

std::string duration(double seconds)
{
    if (seconds < 1e-6) {
        return fmt::format("{:.3g} ns", seconds * 1e9);
    }
    return seconds < 1e-4 ? fmt::format("{:.3g} µs", seconds * 1e6) : fmt::format("{:.3g} ms", seconds * 1e3);
}

void printRow(const std::string& work, const std::string& ours, const std::string& peer,
              const std::string& ratio, const std::string& target)
{
    fmt::print("| {} | {} | {} | {} | {} |\n", work, ours, peer, ratio, target);
    std::fflush(stdout);
}

void printSpeedUp(const std::string& work, std::pair<double, double> seconds, const std::string& target)
{
    printRow(work, duration(seconds.first), duration(seconds.second),
             fmt::format("{:.3g}× as fast", seconds.second / seconds.first), target);
}

void printCost(const std::string& work, std::pair<double, double> seconds, const std::string& target)
{
    printRow(work, duration(seconds.first), duration(seconds.second),
             fmt::format("{:.2f}× the cost", seconds.first / seconds.second), target);
}

} // namespace timestep
