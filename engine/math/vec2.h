#pragma once

#include "engine/math/elementary.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

namespace timestep {

constexpr double pi = std::numbers::pi;
constexpr double degree = pi / 180; // radians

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

/// Positive if `b` is anticlockwise of `a`.
inline double cross(Vec2 a, Vec2 b)
{
    return a.x * b.y - a.y * b.x;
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

/// The unit vector at `angle` radians anticlockwise from +x.
inline Vec2 heading(double angle)
{
    const auto [sine, cosine] = portable::sincos(angle);
    return {cosine, sine};
}

/// The same from degrees, and exact at the quarter turns: a shot fired straight up must not drift.
inline Vec2 headingInDegrees(double degrees)
{
    const Vec2 direction = heading(std::remainder(degrees, 360) * degree);
    return std::remainder(degrees, 90) == 0
               ? Vec2{std::round(direction.x) + 0.0, std::round(direction.y) + 0.0}
               : direction;
}

inline double angleOf(Vec2 v)
{
    return portable::atan2(v.y, v.x);
}

/// `v` turned anticlockwise by the angle of the unit vector `direction`.
inline Vec2 turned(Vec2 v, Vec2 direction)
{
    return direction * v.x + perpendicular(direction) * v.y;
}

inline double pathLength(std::span<const Vec2> points)
{
    double sum = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        sum += length(points[i] - points[i - 1]);
    }
    return sum;
}

/// The point of the segment from `a` to `b` that is nearest to `point`.
inline Vec2 nearestOnSegment(Vec2 point, Vec2 a, Vec2 b)
{
    const double part = a == b ? 0 : dot(point - a, b - a) / dot(b - a, b - a);
    return a + (b - a) * std::clamp(part, 0.0, 1.0);
}

} // namespace timestep
