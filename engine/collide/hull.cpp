#include "engine/collide/hull.h"

#include "engine/math/bad_argument.h"

namespace timestep {
namespace {

double signedArea(const std::vector<Vec2>& points)
{
    double twice = 0;
    for (std::size_t i = 2; i < points.size(); ++i) {
        twice += cross(points[i - 1] - points[0], points[i] - points[0]);
    }
    return twice / 2;
}

Hull circleThrough(Vec2 a, Vec2 b, Vec2 c)
{
    const Vec2 u = b - a;
    const Vec2 v = c - a;
    const Vec2 offset = perpendicular(u * dot(v, v) - v * dot(u, u)) / (2 * cross(u, v));
    return Hull::circle(a + offset, length(offset));
}

} // namespace

Hull Hull::box(Vec2 centre, Vec2 size)
{
    const Vec2 half = size / 2;
    return {{centre - half, centre + Vec2{half.x, -half.y}, centre + half, centre + Vec2{-half.x, half.y}}};
}

Hull Hull::polygon(std::vector<Vec2> points)
{
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() > 1 && points.front() == points.back()) {
        points.pop_back();
    }
    if (signedArea(points) < 0) {
        std::ranges::reverse(points);
    }
    // Convex means turning left at every corner, and only once round: a star turns left too.
    double turning = 0;
    bool dented = false;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 in = points[(i + 1) % points.size()] - points[i];
        const Vec2 out = points[(i + 2) % points.size()] - points[(i + 1) % points.size()];
        const double turn = portable::atan2(cross(in, out), dot(in, out));
        dented = dented || turn < -1e-9;
        turning += turn;
    }
    require(!dented && turning <= 3 * pi && signedArea(points) > 0,
            "a polygon must be convex, and have some area", BadArgument::Fault::NotConvex);
    return {std::move(points)};
}

Hull Hull::placed(Vec2 offset, double angle) const
{
    const Vec2 rotation = heading(angle);
    Hull moved = *this;
    for (Vec2& corner : moved.corners) {
        corner = turned(corner, rotation) + offset;
    }
    return moved;
}

Vec2 Hull::outwardNormal(std::size_t edge) const
{
    const Vec2 along = edgeEnd(edge) - corners[edge];
    return -perpendicular(along) / length(along);
}

Interval Hull::shadow(Vec2 axis) const
{
    Interval range;
    for (const Vec2 corner : corners) {
        range.include(dot(corner, axis));
    }
    return {range.low - radius, range.high + radius};
}

double Hull::area() const
{
    double perimeter = 0;
    for (std::size_t edge = 0; edge < edgeCount(); ++edge) {
        perimeter += length(edgeEnd(edge) - corners[edge]);
    }
    return signedArea(corners) + perimeter * radius + pi * radius * radius;
}

bool Hull::contains(Vec2 point) const
{
    bool insideEveryEdge = edgeCount() > 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        if (length(point - nearestOnSegment(point, corners[i], edgeEnd(i))) <= radius) {
            return true;
        }
        insideEveryEdge = insideEveryEdge && cross(edgeEnd(i) - corners[i], point - corners[i]) >= 0;
    }
    return insideEveryEdge;
}

/// A corner that falls outside the circle so far must lie on the next one, and so on for up to three.
Hull Hull::boundingCircle() const
{
    Hull ring = circle(corners[0], 0);
    const auto isOutside = [&](std::size_t i) {
        return length(corners[i] - ring.corners[0]) > ring.radius * (1 + 1e-12);
    };
    for (std::size_t i = 1; i < corners.size(); ++i) {
        if (!isOutside(i)) {
            continue;
        }
        ring = circle(corners[i], 0);
        for (std::size_t j = 0; j < i; ++j) {
            if (!isOutside(j)) {
                continue;
            }
            ring = circle((corners[i] + corners[j]) / 2, length(corners[i] - corners[j]) / 2);
            for (std::size_t k = 0; k < j; ++k) {
                ring = isOutside(k) ? circleThrough(corners[i], corners[j], corners[k]) : ring;
            }
        }
    }
    ring.radius += radius;
    return ring;
}

} // namespace timestep
