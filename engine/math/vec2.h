#pragma once

#include <cmath>

namespace timestep {

/// A point or a vector in the plane: x runs right and y up.
struct Vec2 {
    double x = 0;
    double y = 0;

    bool operator==(const Vec2&) const = default;
    Vec2 operator+(Vec2 other) const { return {x + other.x, y + other.y}; }
    Vec2 operator-(Vec2 other) const { return {x - other.x, y - other.y}; }
    Vec2 operator-() const { return {-x, -y}; }
    Vec2 operator*(double factor) const { return {x * factor, y * factor}; }
    Vec2 operator/(double divisor) const { return {x / divisor, y / divisor}; }
};

inline double dot(Vec2 a, Vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

inline double length(Vec2 v)
{
    return std::sqrt(dot(v, v));
}

/// A quarter turn anticlockwise.
inline Vec2 perpendicular(Vec2 v)
{
    return {-v.y, v.x};
}

inline bool isFinite(Vec2 v)
{
    return std::isfinite(v.x) && std::isfinite(v.y);
}

} // namespace timestep
