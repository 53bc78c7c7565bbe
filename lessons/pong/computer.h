#pragma once

#include "lessons/pong/court.h"
#include "workbench/lesson/noise.h"

namespace timestep::pong {

/// A player that knows where the ball will arrive, but is slow to get there and misjudges it a little.
struct Computer {
    double speed;       ///< of its paddle, in court heights a second
    double misjudgment; ///< at worst, as a multiple of what the paddle can just reach

    static Computer atLevel(const std::string& level)
    {
        if (level == "easy") {
            return {0.45, 1.5};
        }
        return level == "normal" ? Computer{0.7, 1.2} : Computer{1.1, 1.06};
    }

    /// Where it wants its paddle. `rally` picks this return's error.
    double target(const Court& court, int side, std::uint64_t seed, int rally) const
    {
        if (court.velocity.x * Court::signOf(side) <= 0) {
            return 0;
        }
        // Bounces between the walls fold a straight line back and forth.
        const double half = court.size.y / 2 - court.radius;
        const double straight =
            court.ball.y + court.velocity.y * (court.paddleX(side) - court.ball.x) / court.velocity.x;
        const double arrival = half - std::abs(std::remainder(straight - half, 4 * half));
        return arrival + (court.paddleLength / 2 + court.radius) * misjudgment * noise(seed, rally, -1, 1);
    }
};

} // namespace timestep::pong
