#include "engine/rigid/body.h"

#include "engine/math/bad_argument.h"

namespace timestep {

Body makeBody(const BodyDef& def, std::vector<Fixture>& fixtures)
{
    require(!def.shape.empty(), "a body needs a shape");
    require(isFinite(def.position) && std::isfinite(def.angle), "a body's position and angle must be finite");
    require(isFinite(def.velocity) && std::isfinite(def.angularVelocity), "a body's velocity must be finite");
    require(def.type != BodyType::Dynamic || isPositive(def.mass), "a dynamic body's mass must be positive");
    require(def.restitution >= 0 && def.restitution <= 1, "restitution must be from 0 to 1");
    require(isNonNegative(def.friction), "friction must not be negative");
    require(isNonNegative(def.linearDamping) && isNonNegative(def.angularDamping),
            "damping must not be negative");

    const MassProperties whole = massPropertiesOf(def.shape);
    Body body{.thickness = std::numeric_limits<double>::max(),
              .restitution = def.restitution,
              .friction = def.friction,
              .type = def.type,
              .filter = def.filter,
              .isSensor = def.isSensor,
              .exists = true};
    for (const Shape& shape : def.shape) {
        fixtures.push_back({Convex(hullOf(shape).placed(-whole.centre))});
        const Convex& part = fixtures.back().shape;
        body.swing = std::max(body.swing, length(part.centre) + (part.isCircle ? 0 : part.outer));
        body.thickness = std::min(body.thickness, part.inner);
        body.radius = std::max(body.radius, length(part.centre) + part.outer);
    }
    if (body.isDynamic()) {
        body.mass = def.mass;
        body.inertia = def.mass * whole.inertia;
        body.inverseMass = {1 / body.mass, 1 / body.inertia};
        body.linearDamping = def.linearDamping;
        body.angularDamping = def.angularDamping;
    }
    return body;
}

} // namespace timestep
