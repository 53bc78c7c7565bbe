#pragma once

#include "engine/collide/hull.h"
#include "lessons/detection/settings.h"
#include "workbench/lesson/simulation.h"

namespace timestep::detection {

/// One of the two shapes, whose parameters end in `suffix`.
struct Collider {
    static Collider first(const Settings& p);
    static Collider second(const Settings& p);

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

/// What all three scenes report.
struct Report {
    double gap, testedGap;
    bool hit;
    double waste; ///< the share of the tested area that is empty
    Vec2 at, velocity;

    void into(Row& row) const;
};

constexpr Bounds playground{{-3.4, 3.4}, {-2.6, 3.2}};

Simulation makeOverlap(const Settings& parameters);
Simulation makeBullet(const Settings& parameters);

} // namespace timestep::detection
