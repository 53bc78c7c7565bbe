#pragma once

#include "engine/math/vec2.h"
#include "engine/math/vec3.h"

namespace timestep::cloth {

/// The way that the scene is looked at. It is drawn without perspective, so a metre is a metre all over it.
struct Sight {
    /// Turn and tilt, in degrees.
    explicit Sight(Vec2 angles)
    {
        const Vec2 turn = headingInDegrees(angles.x);
        const Vec2 tilt = headingInDegrees(angles.y);
        right = {turn.x, 0, -turn.y};
        toward = {turn.y * tilt.x, tilt.y, turn.x * tilt.x};
        up = cross(toward, right);
    }

    Vec2 flatten(Vec3 point) const { return {dot(point, right), dot(point, up)}; }

    /// The point that is seen at `place`, and is as near as `beside`.
    Vec3 lift(Vec2 place, Vec3 beside) const
    {
        return right * place.x + up * place.y + toward * dot(beside, toward);
    }

    Vec3 right;
    Vec3 up;
    Vec3 toward;
};

} // namespace timestep::cloth
