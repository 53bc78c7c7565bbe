#pragma once

#include "lessons/rigid/rigid_settings.h"
#include "workbench/lesson/parameters.h"
#include "workbench/lesson/scene.h"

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
struct Settings : RigidSettings {
    std::string shape, scenario;

    static Bindings<Settings> parameters();
};

Scene sceneOf(const Settings& p);

} // namespace timestep::multi_collision
