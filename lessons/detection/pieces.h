#pragma once

#include "engine/collide/hull.h"
#include "engine/sim/simulation.h"

namespace timestep::detection {

/// One of the two shapes, as the parameters that end in `suffix` place it.
struct Piece {
    Piece(const Parameters& parameters, std::string parameterSuffix);

    Hull hull() const { return outline.placed(at, angle + spun); }

    /// What the chosen test takes it for: a box around it, a circle around it, or itself.
    Hull tested() const;

    /// With what is tested around it, and handles to move and turn it.
    void draw(Frame& frame, bool hit) const;

    std::string suffix;
    std::string test;
    Hull outline;
    Vec2 at;
    double angle;
    double spun = 0; ///< radians, on top of `angle`
};

/// What all three scenes report, in the order of the lesson's signals.
struct Report {
    double gap, testedGap;
    bool hit;
    double waste; ///< the share of the tested area that is empty
    Vec2 at, velocity;

    void into(Row& row) const
    {
        row = {gap,  testedGap, hit ? 1.0 : 0.0, 100 * waste,
               at.x, at.y,      velocity.x,      dot(velocity, velocity) / 2};
    }
};

constexpr Bounds playground{{-3.4, 3.4}, {-2.6, 3.2}};

Simulation makeOverlap(const Parameters& parameters);
Simulation makeBullet(const Parameters& parameters);

} // namespace timestep::detection
