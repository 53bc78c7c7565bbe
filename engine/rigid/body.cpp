#include "engine/rigid/body.h"

namespace timestep {

MassShares massSharesOf(const std::vector<ShapeSpec>& shapes)
{
    std::vector<MassShares> parts; // discs, and the triangles of a fan
    for (const ShapeSpec& shape : shapes) {
        const Hull hull = shape.hull();
        const Vec2 origin = hull.corners[0];
        if (shape.points.empty()) {
            const double radius = shape.radius;
            parts.push_back(
                {hull.area(), shape.at, radius > 0 ? radius * radius / 2 : dot(shape.size, shape.size) / 12});
            continue;
        }
        for (std::size_t i = 2; i < hull.corners.size(); ++i) {
            const Vec2 p = hull.corners[i - 1] - origin;
            const Vec2 q = hull.corners[i] - origin;
            parts.push_back(
                {cross(p, q) / 2, origin + (p + q) / 3, (dot(p, p) + dot(q, q) - dot(p, q)) / 18});
        }
    }
    MassShares whole;
    for (const MassShares& part : parts) {
        whole.area += part.area;
    }
    for (const MassShares& part : parts) {
        whole.centre = whole.centre + part.centre * (part.area / whole.area);
    }
    for (const MassShares& part : parts) { // the parallel-axis theorem
        const Vec2 offset = part.centre - whole.centre;
        whole.inertia += (part.inertia + dot(offset, offset)) * part.area / whole.area;
    }
    return whole;
}

Body makeBody(const BodySpec& spec, int number, std::vector<Piece>& pieces)
{
    const MassShares shares = massSharesOf(spec.shapes);
    Body body{.thickness = Scene::sizes.high,
              .restitution = spec.restitution,
              .friction = spec.friction,
              .type = spec.type,
              .firstPiece = static_cast<int>(pieces.size())};
    for (const ShapeSpec& shape : spec.shapes) {
        pieces.push_back({Convex(shape.hull().placed(-shares.centre)), number});
        const Convex& piece = pieces.back().shape;
        body.swing = std::max(body.swing, length(piece.centre) + (piece.isCircle ? 0 : piece.outer));
        body.thickness = std::min(body.thickness, piece.inner);
        body.radius = std::max(body.radius, length(piece.centre) + piece.outer);
    }
    body.endPiece = static_cast<int>(pieces.size());
    if (body.isDynamic()) {
        body.mass = spec.mass;
        body.inertia = spec.mass * shares.inertia;
        body.mobility = {1 / body.mass, 1 / body.inertia};
        body.linearDamping = spec.linearDamping;
        body.angularDamping = spec.angularDamping;
    }
    return body;
}

} // namespace timestep
