#include "engine/collide/manifold.h"

namespace timestep {

namespace {

Manifold betweenRounds(Vec2 a, double radiusA, Vec2 b, double radiusB)
{
    const double distance = length(b - a);
    const Vec2 normal = distance > 0 ? (b - a) * (1 / distance) : Vec2{0, 1};
    const double gap = distance - radiusA - radiusB;
    return {normal, gap, 1, {{{a + normal * (radiusA + gap / 2), gap}}}};
}

Manifold fromPolygonToCircle(const Convex& polygon, const Pose& pose, Vec2 centre, double radius)
{
    const Vec2 local = pose.toLocal(centre);
    const std::vector<Vec2>& corners = polygon.hull.corners;
    std::size_t edge = 0;
    double height = -std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const double above = dot(local - corners[i], polygon.normals[i]);
        edge = above > height ? i : edge;
        height = std::max(height, above);
    }
    const Vec2 start = corners[edge];
    const Vec2 end = polygon.hull.edgeEnd(edge);
    const bool beforeStart = dot(local - start, end - start) < 0;
    if (height > 0 && (beforeStart || dot(local - end, end - start) > 0)) {
        return betweenRounds(pose.toWorld(beforeStart ? start : end), 0, centre, radius);
    }
    const Vec2 normal = turned(polygon.normals[edge], pose.rotation);
    return {normal, height - radius, 1, {{{centre - normal * ((height + radius) / 2), height - radius}}}};
}

/// The edge of `owner` that `other` is furthest beyond, and how far.
struct Parting {
    std::size_t edge = 0;
    double gap = -std::numeric_limits<double>::infinity();
    Pose other; ///< as the owner sees it
};

inline double gapBeyond(const Convex& owner, std::size_t edge, const Convex& other, const Pose& otherPose)
{
    const Vec2 normal = otherPose.unturned(owner.normals[edge]);
    double lowest = std::numeric_limits<double>::infinity();
    for (const Vec2 corner : other.hull.corners) {
        lowest = std::min(lowest, dot(corner, normal));
    }
    return lowest + dot(otherPose.at - owner.hull.corners[edge], owner.normals[edge]);
}

Parting bestParting(const Convex& owner, const Pose& pose, const Convex& other, const Pose& otherPose)
{
    Parting best{.other = {pose.toLocal(otherPose.at), pose.unturned(otherPose.rotation)}};
    for (std::size_t edge = 0; edge < owner.normals.size(); ++edge) {
        const double gap = gapBeyond(owner, edge, other, best.other);
        best.edge = gap > best.gap ? edge : best.edge;
        best.gap = std::max(best.gap, gap);
    }
    return best;
}

/// Clips the edge of `other` that faces the parting edge to the width of it.
Manifold acrossParting(const Convex& owner, const Pose& pose, const Convex& other, const Parting& parting,
                       double graze)
{
    const Vec2 normal = owner.normals[parting.edge];
    const Vec2 seen = parting.other.unturned(normal);
    const std::size_t facing =
        std::ranges::min_element(other.normals, {}, [&](Vec2 n) { return dot(n, seen); }) -
        other.normals.begin();

    // From here x runs along the parting edge, from its start, and y out of it.
    const Vec2 origin = owner.hull.corners[parting.edge];
    const Vec2 along = perpendicular(normal);
    const auto measured = [&](Vec2 point) {
        return Vec2{dot(point - origin, along), dot(point - origin, normal)};
    };
    const auto placed = [&](Vec2 p) {
        return Manifold::Point{pose.toWorld(origin + along * p.x + normal * (p.y / 2)), p.y};
    };
    const Vec2 first = measured(parting.other.toWorld(other.hull.edgeEnd(facing)));
    const Vec2 last = measured(parting.other.toWorld(other.hull.corners[facing]));
    const double from = std::max(first.x, 0.0);
    const double to = std::min(last.x, measured(owner.hull.edgeEnd(parting.edge)).x);

    Manifold manifold{turned(normal, pose.rotation), parting.gap};
    if (to - from < graze) {
        manifold.points[0] = placed(first.y < last.y ? first : last);
        return manifold;
    }
    const double slope = (last.y - first.y) / (last.x - first.x);
    manifold.count = 2;
    manifold.points = {placed({from, first.y + (from - first.x) * slope}),
                       placed({to, last.y + (to - last.x) * slope})};
    return manifold;
}

} // namespace

Manifold reversed(Manifold manifold)
{
    manifold.normal = -manifold.normal;
    if (manifold.count == 2) {
        std::swap(manifold.points[0], manifold.points[1]);
    }
    return manifold;
}

Convex::Convex(Hull shape)
    : outer(shape.radius), inner(shape.radius), isCircle(shape.edgeCount() == 0), hull(std::move(shape))
{
    for (const Vec2 corner : hull.corners) {
        centre = centre + corner / static_cast<double>(hull.corners.size());
    }
    for (std::size_t edge = 0; edge < hull.edgeCount(); ++edge) {
        normals.push_back(hull.outwardNormal(edge));
        const double depth = dot(hull.corners[edge] - centre, normals.back());
        inner = edge == 0 ? depth : std::min(inner, depth);
        outer = std::max(outer, length(hull.corners[edge] - centre));
    }
}

Bounds Convex::boundsAt(const Pose& pose) const
{
    Bounds bounds;
    if (isCircle) {
        bounds.include(pose.toWorld(centre));
        return bounds.grown(outer);
    }
    for (const Vec2 corner : hull.corners) {
        bounds.include(pose.toWorld(corner));
    }
    return bounds;
}

Manifold manifoldOnEdge(const Convex& a, const Pose& poseA, std::size_t edge, const Convex& b,
                        const Pose& poseB, double graze)
{
    Parting parting{edge, 0, {poseA.toLocal(poseB.at), poseA.unturned(poseB.rotation)}};
    parting.gap = gapBeyond(a, edge, b, parting.other);
    return acrossParting(a, poseA, b, parting, graze);
}

Manifold manifoldOf(const Convex& a, const Pose& poseA, const Convex& b, const Pose& poseB, double graze)
{
    if (b.isCircle) {
        return a.isCircle ? betweenRounds(poseA.toWorld(a.centre), a.outer, poseB.toWorld(b.centre), b.outer)
                          : fromPolygonToCircle(a, poseA, poseB.toWorld(b.centre), b.outer);
    }
    if (a.isCircle) {
        return reversed(fromPolygonToCircle(b, poseB, poseA.toWorld(a.centre), a.outer));
    }
    const Parting ofA = bestParting(a, poseA, b, poseB);
    const Parting ofB = bestParting(b, poseB, a, poseA);
    // A slight preference keeps two flat faces from taking turns.
    return ofB.gap > ofA.gap + graze / 100 ? reversed(acrossParting(b, poseB, a, ofB, graze))
                                           : acrossParting(a, poseA, b, ofA, graze);
}

} // namespace timestep
