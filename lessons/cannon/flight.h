#pragma once

#include "engine/collide/hull.h"
#include "engine/integrate/method.h"
#include "engine/integrate/state.h"
#include "lessons/cannon/settings.h"

#include <optional>

namespace timestep::cannon {

/// Gravity, and a drag of −(k·|u| + c)·u, where u is the velocity through the air.
struct Air {
    double mass;
    double gravity;
    double quadratic;
    double linear;
    double wind;

    explicit Air(const Settings& p)
        : mass(p.mass), gravity(p.gravity), quadratic(p.drag), linear(p.linearDrag), wind(p.wind)
    {
    }

    Vec2 drag(Vec2 velocity) const
    {
        const Vec2 through = velocity - Vec2{wind, 0};
        return through * -(quadratic * length(through) + linear);
    }

    void acceleration(const Vector<2>& /*x*/, const Vector<2>& v, double /*t*/, Vector<2>& a) const
    {
        a = toVector(drag(toVec2(v)) / mass - Vec2{0, gravity});
    }
    bool dependsOnVelocity() const { return quadratic != 0 || linear != 0; }
};

/// One ball, from the muzzle until it lies still. The apex and each landing are found inside their step.
struct Flight {
    struct Landing {
        double x;
        double t;
    };

    State<2> state{{0, 0}, {0, 0}};
    bool moving = false;
    bool hitWall = false;
    std::optional<double> apex;     ///< of the first flight, once it has been reached
    std::optional<Landing> landing; ///< the first

    /// False if the method could not take the step.
    bool fly(const Method& method, const Air& air, double restitution, const std::optional<Hull>& wall,
             double until);

private:
    void bounce(double restitution);
};

} // namespace timestep::cannon
