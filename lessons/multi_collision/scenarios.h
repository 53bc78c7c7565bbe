#pragma once

#include "engine/rigid/scene.h"
#include "engine/sim/parameters.h"

namespace timestep::multi_collision {

// Most of these follow the scenarios of myPhysicsLab's multiple-collision test, by Erik Neumann.

struct Scenario {
    std::string key;
    std::string title;
    bool hasShapes; ///< it can be of balls or of blocks
    void (*build)(Scene& scene, const std::vector<ShapeSpec>& shape);
    bool startsAsBlocks = false;
};

const std::vector<Scenario>& scenarios();

/// Its movable bodies come first, and are named a, b, c and so on.
Scene sceneOf(const Parameters& p);

} // namespace timestep::multi_collision
