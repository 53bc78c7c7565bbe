#pragma once

#include "engine/math/interval.h"

namespace timestep {

/// The stretch of time that the graphs show. It stays still while the clock is inside it. It doubles once,
/// to keep the start in sight for longer, and after that moves by half its length.
class TimeWindow {
public:
    explicit TimeWindow(double span = 10) : span_(span), range_{0, span} {}

    Interval range() const { return range_; }
    void follow(double clock);
    /// The clock was sent to `wanted`, but the run ends at `end`.
    void fallBack(double wanted, double end);

    /// To the next round length, longer or shorter, keeping `anchor` in its place.
    void zoom(bool in, double anchor);

private:
    double span_;
    Interval range_;
    bool zoomed_ = false;
};

} // namespace timestep
