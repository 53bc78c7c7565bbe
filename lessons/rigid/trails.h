#pragma once

#include "workbench/lesson/frame.h"
#include "workbench/lesson/scene_world.h"

#include <vector>

namespace timestep {

/// Where the bodies that leave a trail have lately been.
class Trails {
public:
    explicit Trails(const SceneWorld& world);

    void note(const SceneWorld& world);
    void draw(Frame& frame, const SceneWorld& world) const;
    std::size_t bytes() const { return trails_.size() * mostPoints * sizeof(Vec2); }

private:
    static constexpr std::size_t mostPoints = 400;
    static constexpr std::size_t mostTrails = 32;

    struct Trail {
        int body;
        std::vector<Vec2> points;
    };

    std::vector<Trail> trails_;
};

} // namespace timestep
