#pragma once

#include "tests/support/suite.h"
#include "workbench/lesson/scene.h"

namespace timestep {

/// A scene such as a user might build, and what is known about it in advance.
struct RandomScene {
    Scene scene;
    double gravity = 9.81;
    bool isIndoors = false;   ///< nothing may leave `roomInside`
    bool isAtRest = false;    ///< nothing should move
    bool keepsEnergy = false; ///< unless things collide with e < 1
    bool isAdrift = false;    ///< nothing outside acts on it
    bool coasts = false;      ///< the first body should keep its velocity along x
    /// The motion of its kinematic walls. Energy is counted in their frame, in which they do no work.
    Vec2 frameVelocity;
    double frameSpin = 0;
};

constexpr Bounds roomInside{{-5, 5}, {0, 12}};

struct SceneFamily {
    const char* name;
    /// The masses in one scene differ by up to `massRatio`.
    RandomScene (*make)(Dice& dice, double massRatio);
};

const std::vector<SceneFamily>& sceneFamilies();

} // namespace timestep
