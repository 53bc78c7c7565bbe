#pragma once

#include "workbench/lesson/simulation.h"
#include "workbench/run/steps.h"

namespace timestep {

/// The rows of one lane, within a memory budget.
///
/// Level 0 has a row per step. Each level above has one bucket per eight entries of the level below, with
/// every signal's first, least and greatest value, so the extent of any stretch takes a few look-ups.
/// A full level forgets its oldest entries: the far past gets coarser, but keeps its peaks.
class History {
public:
    History(std::size_t signalCount, std::size_t budgetBytes);

    Step size() const { return levels_[0].end; }
    std::size_t bytes() const;

    void append(const Row& row);

    /// Keeps at most `count` rows; fewer where that would cut a bucket whose rows are forgotten.
    void truncate(Step count);

    /// How many steps the finest entry that covers `step` spans: 1 unless it has been thinned.
    Step resolution(Step step) const { return Step{1} << (fanBits * finestLevel(step)); }

    /// The value at `step`; where thinned, at the start of its bucket.
    double value(std::size_t signal, Step step) const;

    /// The least and greatest value from step `from` up to, but not including, `to`.
    Interval extent(std::size_t signal, Step from, Step to) const;

private:
    static constexpr int fanBits = 3;
    static constexpr Step fan = Step{1} << fanBits;

    /// A ring of the entries from `begin` up to `end`.
    struct Level {
        std::size_t perSignal; ///< numbers: a value, or first, least and greatest
        Step capacity;
        Step begin = 0;
        Step end = 0;
        std::vector<double> numbers;
    };

    void addLevel();
    std::size_t finestLevel(Step step) const;
    const double* entry(const Level& level, Step index, std::size_t signal) const;
    Interval entryExtent(const Level& level, Step index, std::size_t signal) const;
    double* push(Level& level) const;

    std::size_t signalCount_;
    std::size_t budgetBytes_;
    std::vector<Level> levels_;
};

} // namespace timestep
