#include "engine/collide/shape.h"

#include "engine/math/bad_argument.h"

namespace timestep {

Hull hullOf(const Shape& shape)
{
    require(std::visit([](const auto& any) { return isFinite(any.at); }, shape),
            "a shape's place must be finite");
    if (const auto* circle = std::get_if<Circle>(&shape)) {
        require(isPositive(circle->radius), "a circle's radius must be positive");
        return Hull::circle(circle->at, circle->radius);
    }
    if (const auto* box = std::get_if<Box>(&shape)) {
        require(isPositive(box->width) && isPositive(box->height),
                "a box's width and height must be positive");
        return Hull::box(box->at, {box->width, box->height});
    }
    const auto& polygon = std::get<Polygon>(shape);
    require(std::ranges::all_of(polygon.points, isFinite), "a polygon's points must be finite");
    return Hull::polygon(polygon.points).placed(polygon.at);
}

/// I/m is r²/2 for a disc, (w² + h²)/12 for a box, and (p·p + q·q − p·q)/18 for a triangle with sides p and
/// q.
MassProperties massPropertiesOf(const Shapes& shapes)
{
    std::vector<MassProperties> parts;
    for (const Shape& shape : shapes) {
        const Hull hull = hullOf(shape);
        const Vec2 origin = hull.corners[0];
        if (const auto* circle = std::get_if<Circle>(&shape)) {
            parts.push_back({hull.area(), circle->at, square(circle->radius) / 2});
        } else if (const auto* box = std::get_if<Box>(&shape)) {
            parts.push_back({hull.area(), box->at, (square(box->width) + square(box->height)) / 12});
        } else {
            for (std::size_t i = 2; i < hull.corners.size(); ++i) { // a fan of triangles
                const Vec2 p = hull.corners[i - 1] - origin;
                const Vec2 q = hull.corners[i] - origin;
                parts.push_back(
                    {cross(p, q) / 2, origin + (p + q) / 3, (dot(p, p) + dot(q, q) - dot(p, q)) / 18});
            }
        }
    }

    MassProperties whole;
    for (const MassProperties& part : parts) {
        whole.area += part.area;
    }
    for (const MassProperties& part : parts) {
        whole.centre = whole.centre + part.centre * (part.area / whole.area);
    }
    for (const MassProperties& part : parts) { // the parallel-axis theorem
        const Vec2 offset = part.centre - whole.centre;
        whole.inertia += (part.inertia + dot(offset, offset)) * part.area / whole.area;
    }
    return whole;
}

} // namespace timestep
