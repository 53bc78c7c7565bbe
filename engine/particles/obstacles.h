#pragma once

#include "engine/math/interval.h"
#include "engine/particles/net.h"

#include <functional>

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

    /// The same for every particle, whose velocity is its move from `before` over dt.
    void expelAll(Net& net, Triples<double> before, double dt) const;

    /// A copy that keeps the net's faces out of the ball too. Small faces are kept out by holding their
    /// particles a hair further off.
    Obstacles against(const Net& net) const;

    /// How a corner of a large face is to be moved, and its velocity changed, to take the face out of the
    /// ball.
    using Push = std::function<void(Index particle, Vec3 move, Vec3 velocityChange)>;
    void expelFaces(const Net& net, const std::function<Vec3(Index)>& velocityOf, const Push& push) const;

    bool stopsFaces = false; ///< one by one, as `against` decides
};

} // namespace timestep
