#pragma once

#include "lessons/fixed_step/settings.h"
#include "workbench/lesson/noise.h"

#include <cstdint>

namespace timestep::fixed_step {

/// When frames happen, on the wall clock.
class Monitor {
public:
    /// The time of the next frame, after one at time `now` that took `steps` physics steps.
    double nextFrame(const Settings& p, double now, std::int64_t steps)
    {
        double ready = now + (1 + p.jitter / 100 * noise(1, frame_++, -1, 1)) / p.frameRate +
                       p.stepCost * static_cast<double>(steps);
        ready += now < stallTime && ready >= stallTime ? p.stall : 0;
        // With vsync a finished frame waits for the screen's next refresh.
        return p.vsync ? std::ceil(ready * p.refreshRate - 1e-6) / p.refreshRate : ready;
    }

    static constexpr double stallTime = 0.41;

private:
    std::int64_t frame_ = 0;
};

} // namespace timestep::fixed_step
