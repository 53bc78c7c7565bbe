#pragma once

#include "engine/collide/manifold.h"
#include "engine/rigid/scene.h"

#include <utility>

namespace timestep {

struct Motion {
    Vec2 x;
    double angle = 0; ///< radians, not wrapped
    Vec2 v;
    double spin = 0;

    Pose pose() const { return {x, heading(angle)}; }
    Vec2 velocityAt(Vec2 point) const { return v + perpendicular(point - x) * spin; }
    /// After coasting for a time h.
    Motion after(double h) const { return {x + v * h, angle + spin * h, v, spin}; }
};

/// 1/m and 1/I. An immovable body has 0 for both.
struct Mobility {
    double linear = 0;
    double angular = 0;

    /// The change of velocity, along a line at `arm` from the centre, for each unit of impulse along it.
    double along(double arm) const { return linear + angular * arm * arm; }

    void push(Motion& motion, Vec2 impulse, Vec2 point) const
    {
        motion.v = motion.v + impulse * linear;
        motion.spin += cross(point - motion.x, impulse) * angular;
    }
};

/// What never changes about a body.
struct Body {
    Mobility mobility;
    double mass = 0; ///< 0 unless it is dynamic
    double inertia = 0;
    double swing = 0;     ///< the most that its outline moves for each radian that it turns: 0 for a disc
    double thickness = 0; ///< half that of its thinnest piece
    double radius = 0;    ///< about its centre of mass, that holds it
    double restitution = 0;
    double friction = 0;
    double linearDamping = 0;
    double angularDamping = 0;
    BodyType type = BodyType::Static;
    int firstPiece = 0;
    int endPiece = 0;

    bool isDynamic() const { return type == BodyType::Dynamic; }
    /// Enough to place its outline, without the cost of a sine where turning would not show.
    Pose outlinePose(const Motion& motion) const { return swing > 0 ? motion.pose() : Pose{motion.x}; }
};

struct Piece {
    Convex shape; ///< about its body's centre of mass
    int body;
};

/// Of shapes with one density.
struct MassShares {
    double area = 0;
    Vec2 centre;
    double inertia = 0; ///< about the centre, per kilogram
};
MassShares massSharesOf(const std::vector<ShapeSpec>& shapes);

/// Adds its shapes to `pieces`.
Body makeBody(const BodySpec& spec, int number, std::vector<Piece>& pieces);

} // namespace timestep
