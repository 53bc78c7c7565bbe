#pragma once

#include "engine/math/noise.h"
#include "engine/sim/parameters.h"

#include <cstdint>

namespace timestep::fixed_step {

/// When frames happen, on the wall clock.
class Monitor {
public:
    void set(const Parameters& p)
    {
        frameRate_ = p.number("frame_rate");
        jitter_ = p.number("jitter") / 100;
        stall_ = p.number("stall");
        stepCost_ = p.number("step_cost");
        refreshRate_ = p.isOn("vsync") ? p.number("refresh_rate") : 0;
    }

    /// The time of the next frame, after one at time `now` that took `steps` physics steps.
    double nextFrame(double now, std::int64_t steps)
    {
        double ready = now + (1 + jitter_ * noise(1, frame_++, -1, 1)) / frameRate_ +
                       stepCost_ * static_cast<double>(steps);
        ready += now < stallTime && ready >= stallTime ? stall_ : 0;
        // With vsync a finished frame waits for the screen's next refresh.
        return refreshRate_ > 0 ? std::ceil(ready * refreshRate_ - 1e-6) / refreshRate_ : ready;
    }

    static constexpr double stallTime = 0.41;

private:
    double frameRate_ = 0;
    double jitter_ = 0;
    double stall_ = 0;
    double stepCost_ = 0;
    double refreshRate_ = 0;
    std::int64_t frame_ = 0;
};

} // namespace timestep::fixed_step
