#pragma once

#include "engine/collide/hull.h"
#include "workbench/lesson/noise.h"

#include <optional>

namespace timestep::cannon {

/// Five targets in turn, each behind a wall, and fifteen shots to hit them with.
class Challenge {
public:
    static constexpr int targetCount = 5;
    static constexpr int shotCount = 15;

    explicit Challenge(std::uint64_t seed) : seed_(seed) {}

    /// Of the target that is up, or else of the last.
    Interval target() const
    {
        const double middle = std::round(pick(0, 35, 90));
        const double half = 5 - 0.5 * round();
        return {middle - half, middle + half};
    }

    Hull wall() const
    {
        const double height = std::round(pick(1, 6, 14) + 2 * round());
        return Hull::box({std::round(target().middle() * pick(2, 0.35, 0.7)), height / 2}, {2, height});
    }

    /// A shot has landed at x, or not got there. A hit scores 100, less 25 for each miss at that target.
    bool judge(std::optional<double> x)
    {
        const bool hit = x && target().contains(*x);
        ++shots_;
        score_ += hit ? std::max(25, 100 - 25 * misses_) : 0;
        misses_ = hit ? 0 : misses_ + 1;
        hits_ += hit ? 1 : 0;
        return hit;
    }

    int hits() const { return hits_; }
    int score() const { return score_; }
    int shotsLeft() const { return shotCount - shots_; }
    bool isWon() const { return hits_ == targetCount; }
    bool isOver() const { return isWon() || shotsLeft() == 0; }

private:
    int round() const { return std::min(hits_, targetCount - 1); }
    double pick(int which, double low, double high) const
    {
        return noise(seed_, 3 * round() + which, low, high);
    }

    std::uint64_t seed_;
    int hits_ = 0;
    int misses_ = 0;
    int shots_ = 0;
    int score_ = 0;
};

} // namespace timestep::cannon
