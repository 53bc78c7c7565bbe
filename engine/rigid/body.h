#pragma once

#include "engine/collide/manifold.h"
#include "engine/rigid/definitions.h"

#include <utility>

namespace timestep {

struct Motion {
    Vec2 x;           ///< the centre of mass
    double angle = 0; ///< radians, not wrapped
    Vec2 v;
    double spin = 0; ///< the angular velocity

    Pose pose() const { return {x, heading(angle)}; }
    Vec2 velocityAt(Vec2 point) const { return v + perpendicular(point - x) * spin; }
    /// After coasting for a time dt.
    Motion after(double dt) const { return {x + v * dt, angle + spin * dt, v, spin}; }
};

/// 1/m and 1/I. An immovable body has 0 for both.
struct InverseMass {
    double linear = 0;
    double angular = 0;

    /// The change of velocity, along a line at `arm` from the centre, for each unit of impulse along it.
    double along(double arm) const { return linear + angular * arm * arm; }

    void applyImpulse(Motion& motion, Vec2 impulse, Vec2 point) const
    {
        motion.v = motion.v + impulse * linear;
        motion.spin += cross(point - motion.x, impulse) * angular;
    }
};

/// What never changes about a body.
struct Body {
    InverseMass inverseMass;
    double mass = 0; ///< 0 unless it is dynamic
    double inertia = 0;
    double swing = 0;     ///< the most that its outline moves for each radian that it turns: 0 for a disc
    double thickness = 0; ///< half that of its thinnest fixture
    double radius = 0;    ///< about its centre of mass, that holds it
    double restitution = 0;
    double friction = 0;
    double linearDamping = 0;
    double angularDamping = 0;
    BodyType type = BodyType::Static;
    Filter filter;
    bool isSensor = false;
    bool exists = false; ///< if not, its slot is free for another
    int generation = 0;  ///< of its id
    int firstFixture = 0;
    int endFixture = 0;

    int fixtureCount() const { return endFixture - firstFixture; }
    bool isDynamic() const { return type == BodyType::Dynamic; }
    double kineticEnergy(const Motion& motion) const
    {
        return (mass * dot(motion.v, motion.v) + inertia * motion.spin * motion.spin) / 2;
    }
    /// Enough to place its outline, without the cost of a sine where turning would not show.
    Pose outlinePose(const Motion& motion) const { return swing > 0 ? motion.pose() : Pose{motion.x}; }
};

/// One convex part of a body.
struct Fixture {
    Convex shape; ///< about its body's centre of mass
    int body = 0;
};

/// Adds its shapes to `fixtures`. Throws `BadArgument` for a definition that is no body.
Body makeBody(const BodyDef& def, std::vector<Fixture>& fixtures);

} // namespace timestep
