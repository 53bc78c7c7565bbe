#include "workbench/run/history.h"

#include <bit>

namespace timestep {

History::History(std::size_t signalCount, std::size_t budgetBytes)
    : signalCount_(signalCount), budgetBytes_(budgetBytes)
{
    addLevel();
}

/// Each level gets half the memory of the one below, and still reaches further back.
void History::addLevel()
{
    const std::size_t perSignal = levels_.empty() ? 1 : 3;
    const std::size_t share = budgetBytes_ >> (levels_.size() + 1);
    const auto entries = static_cast<Step>(share / (perSignal * signalCount_ * sizeof(double)));
    levels_.push_back({.perSignal = perSignal, .capacity = std::max(2 * fan, entries / fan * fan)});
}

std::size_t History::bytes() const
{
    std::size_t total = 0;
    for (const Level& level : levels_) {
        total += level.numbers.capacity() * sizeof(double);
    }
    return total;
}

double* History::push(Level& level) const
{
    if (level.end - level.begin == level.capacity) {
        level.begin += fan; // a whole bucket's worth, so that what is left can always be summed up again
    }
    const std::size_t width = level.perSignal * signalCount_;
    const std::size_t offset = (level.end++ % level.capacity) * width;
    if (offset + width > level.numbers.size()) {
        const std::size_t grown = std::min<std::int64_t>(2 * (offset + width), level.capacity * width);
        level.numbers.reserve(grown);
        level.numbers.resize(grown);
    }
    return &level.numbers[offset];
}

const double* History::entry(const Level& level, Step index, std::size_t signal) const
{
    const Step slot = index < level.capacity ? index : index % level.capacity;
    return &level.numbers[(slot * signalCount_ + signal) * level.perSignal];
}

Interval History::entryExtent(const Level& level, Step index, std::size_t signal) const
{
    const double* numbers = entry(level, index, signal);
    return level.perSignal == 1 ? Interval{numbers[0], numbers[0]} : Interval{numbers[1], numbers[2]};
}

void History::append(const Row& row)
{
    std::ranges::copy(row, push(levels_[0]));
    for (std::size_t k = 0; levels_[k].end % fan == 0; ++k) {
        if (k + 1 == levels_.size()) {
            addLevel();
        }
        const Level& below = levels_[k];
        double* bucket = push(levels_[k + 1]);
        for (std::size_t signal = 0; signal < signalCount_; ++signal) {
            Interval range;
            for (Step i = below.end - fan; i < below.end; ++i) {
                range.include(entryExtent(below, i, signal));
            }
            *bucket++ = *entry(below, below.end - fan, signal);
            *bucket++ = range.low;
            *bucket++ = range.high;
        }
    }
}

void History::truncate(Step count)
{
    if (count >= size()) {
        return;
    }
    count -= count % resolution(count);
    for (Level& level : levels_) {
        level.end = count;
        level.begin = std::min(level.begin, count);
        count /= fan;
    }
}

std::size_t History::finestLevel(Step step) const
{
    std::size_t k = 0;
    while ((step >> (fanBits * k)) < levels_[k].begin) {
        ++k;
    }
    return k;
}

double History::value(std::size_t signal, Step step) const
{
    const std::size_t k = finestLevel(step);
    return *entry(levels_[k], step >> (fanBits * k), signal);
}

Interval History::extent(std::size_t signal, Step from, Step to) const
{
    Interval range;
    for (to = std::min(to, size()); from < to;) {
        // The largest bucket that starts at `from` and fits, unless only a larger one is still held.
        const auto aligned = static_cast<std::size_t>(std::countr_zero(static_cast<std::uint64_t>(from)));
        const auto fitting =
            static_cast<std::size_t>(std::bit_width(static_cast<std::uint64_t>(to - from))) - 1;
        std::size_t k = std::min(aligned, fitting) / fanBits;
        while ((from >> (fanBits * k)) < levels_[k].begin) {
            ++k;
        }
        const Step index = from >> (fanBits * k);
        range.include(entryExtent(levels_[k], index, signal));
        from = (index + 1) << (fanBits * k);
    }
    return range;
}

} // namespace timestep
