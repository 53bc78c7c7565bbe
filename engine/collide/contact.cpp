// Two convex shapes are apart if, and only if, their shadows are apart on some axis. While their polygons
// overlap, the best axis is square to an edge of one of them; otherwise it joins their nearest points.

#include "engine/collide/contact.h"

namespace timestep {
namespace {

/// The edge of one polygon that the other is furthest beyond, and the other's corner nearest to it.
struct PolygonFace {
    double gap = -std::numeric_limits<double>::infinity();
    Vec2 normal;
    Vec2 corner;
};

PolygonFace bestFace(const Hull& owner, const Hull& other)
{
    PolygonFace best;
    for (std::size_t edge = 0; edge < owner.edgeCount(); ++edge) {
        const Vec2 normal = owner.outwardNormal(edge);
        const Vec2 corner = std::ranges::min(other.corners, {}, [&](Vec2 c) { return dot(c, normal); });
        if (const double gap = dot(corner - owner.corners[edge], normal); gap > best.gap) {
            best = {gap, normal, corner};
        }
    }
    return best;
}

/// The nearest pair of a point on `owner`'s outline and a corner of `other`.
std::pair<Vec2, Vec2> nearestToCorners(const Hull& owner, const Hull& other)
{
    std::pair best{owner.corners[0], other.corners[0]};
    for (std::size_t i = 0; i < owner.corners.size(); ++i) {
        for (const Vec2 corner : other.corners) {
            const Vec2 near = nearestOnSegment(corner, owner.corners[i], owner.edgeEnd(i));
            best = length(corner - near) < length(best.second - best.first) ? std::pair{near, corner} : best;
        }
    }
    return best;
}

/// Of the polygons alone, without their radii.
Contact betweenPolygons(const Hull& a, const Hull& b)
{
    const PolygonFace ofA = bestFace(a, b);
    const PolygonFace ofB = bestFace(b, a);
    const PolygonFace& face = ofA.gap >= ofB.gap ? ofA : ofB;
    const Contact onFace{face.gap, ofA.gap >= ofB.gap ? face.normal : -face.normal,
                         face.corner - face.normal * (face.gap / 2)};
    const bool hasEdges = a.edgeCount() + b.edgeCount() > 0;
    if (hasEdges && face.gap <= 0) {
        return onFace;
    }
    auto [onA, onB] = nearestToCorners(a, b);
    if (const auto [otherB, otherA] = nearestToCorners(b, a); length(otherB - otherA) < length(onB - onA)) {
        onA = otherA;
        onB = otherB;
    }
    const double gap = length(onB - onA);
    // Across a tiny gap, an edge's normal is far more exact than the line between two near points.
    if (hasEdges && gap <= face.gap + 1e-12) {
        return {face.gap, onFace.normal, (onA + onB) / 2};
    }
    return {gap, gap > 0 ? (onB - onA) / gap : Vec2{0, 1}, (onA + onB) / 2};
}

/// The stretch, across `direction`, of the corners that are furthest along it.
Interval flatSide(const Hull& hull, Vec2 direction)
{
    const double furthest = hull.shadow(direction).high - hull.radius;
    Interval side;
    for (const Vec2 corner : hull.corners) {
        if (dot(corner, direction) > furthest - 1e-9) {
            side.include(dot(corner, perpendicular(direction)));
        }
    }
    return side;
}

} // namespace

Contact contactBetween(const Hull& a, const Hull& b)
{
    Contact contact = betweenPolygons(a, b);
    contact.gap -= a.radius + b.radius;
    contact.point = contact.point + contact.normal * ((a.radius - b.radius) / 2);

    const Interval sideA = flatSide(a, contact.normal);
    const Interval sideB = flatSide(b, -contact.normal);
    if (const Interval shared{std::max(sideA.low, -sideB.high), std::min(sideA.high, -sideB.low)};
        shared.size() > 1e-9) {
        const Vec2 level = contact.normal * dot(contact.point, contact.normal);
        contact.point = level + perpendicular(contact.normal) * shared.low;
        contact.otherPoint = level + perpendicular(contact.normal) * shared.high;
    }
    return contact;
}

} // namespace timestep
