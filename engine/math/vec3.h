#pragma once

#include <cmath>

namespace timestep {

/// A point or a vector in space: x runs right, y up, and z toward the viewer.
struct Vec3 {
    double x = 0;
    double y = 0;
    double z = 0;

    bool operator==(const Vec3&) const = default;
    Vec3 operator+(Vec3 other) const { return {x + other.x, y + other.y, z + other.z}; }
    Vec3 operator-(Vec3 other) const { return {x - other.x, y - other.y, z - other.z}; }
    Vec3 operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
    Vec3 operator/(double divisor) const { return *this * (1 / divisor); }
};

inline double dot(Vec3 a, Vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline Vec3 cross(Vec3 a, Vec3 b)
{
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline double length(Vec3 v)
{
    return std::sqrt(dot(v, v));
}

/// Of length 1, or 0 if `v` has no direction.
inline Vec3 unit(Vec3 v)
{
    return v / (length(v) + 1e-300);
}

inline Vec3 noLongerThan(Vec3 v, double longest)
{
    return length(v) > longest ? unit(v) * longest : v;
}

} // namespace timestep
