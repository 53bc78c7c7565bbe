#pragma once

#include "engine/math/interval.h"
#include "engine/particles/net.h"

namespace timestep {

/// What particles cannot pass through: the sides of a room, and a ball. Nothing bounces off them.
struct Obstacles {
    static constexpr double far = 1e300;

    Bounds room{{-far, far}, {-far, far}};
    double ceilingVelocity = 0;
    Vec3 ball;
    Vec3 ballVelocity;
    double ballRadius = 0;
    double friction = 0;

    bool any() const { return ballRadius > 0 || room != Obstacles().room; }

    /// The free particles that are inside something.
    std::vector<Index> inside(const Net& net) const;

    /// Moves a particle out, at the end of a step of length dt in which it was `moved` by this much.
    void expel(Vec3& x, Vec3& v, Vec3 moved, double dt) const;
};

} // namespace timestep
