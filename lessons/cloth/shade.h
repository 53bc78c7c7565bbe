#pragma once

#include "engine/particles/obstacles.h"
#include "lessons/cloth/fabric.h"
#include "lessons/cloth/sight.h"
#include "workbench/lesson/shapes.h"

namespace timestep::cloth {

/// A shadow map, for a light that is straight above: how high the cloth or the ball reaches over each place.
class Shade {
public:
    Shade(const Fabric& fabric, const Obstacles& obstacles);

    /// From 0 to 1: how much of the light the cloth keeps from a point.
    float at(Vec3 point) const;

    Shadow onFloor(const Sight& sight) const;

private:
    static constexpr int side = 96;

    void cover(Vec3 point);
    int cellAt(double place) const
    {
        return static_cast<int>(std::clamp((place / reach_ + 1) * side / 2, 0.0, side - 1.0));
    }

    double reach_; ///< from the middle of the floor
    Obstacles obstacles_;
    std::vector<float> heights_; ///< of the cloth, or −1
};

} // namespace timestep::cloth
