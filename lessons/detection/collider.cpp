#include "lessons/detection/collider.h"

#include "lessons/common/drawing.h"

namespace timestep::detection {
namespace {

Hull outlineOf(const std::string& shape)
{
    if (shape == "circle") {
        return Hull::circle({}, 0.9);
    }
    if (shape == "box" || shape == "plank") {
        return Hull::box({}, shape == "box" ? Vec2{1.6, 1.2} : Vec2{3, 0.3});
    }
    const int sides = shape == "triangle" ? 3 : 5;
    std::vector<Vec2> corners(sides);
    for (int i = 0; i < sides; ++i) {
        corners[i] = heading(2 * pi * i / sides) * 1.15;
    }
    return Hull::polygon(corners);
}

} // namespace

Collider Collider::first(const Settings& p)
{
    return {"_a", p.test, outlineOf(p.shapeA), {p.xA, p.yA}, p.angleA * degree};
}

Collider Collider::second(const Settings& p)
{
    return {"_b", p.test, outlineOf(p.shapeB), {p.xB, p.yB}, p.angleB * degree};
}

Hull Collider::tested() const
{
    if (test == "box") {
        return Hull::box(hull().boundingBox());
    }
    return test == "circle" ? hull().boundingCircle() : hull();
}

void Collider::draw(Frame& frame, bool hit) const
{
    if (test != "shape") {

        drawHull(frame, Role::Guide, tested());
    }
    drawHull(frame, hit ? Role::Tint : Role::Fixture, hull());
    std::vector<Vec2> edge = outline.edgeCount() > 0 ? hull().corners : arc(at, outline.radius, 0, 2 * pi);
    edge.push_back(edge.front());
    frame.add(Path{hit ? Role::Part : Role::Link, edge});
    frame.handles.push_back({"move" + suffix, at, 0.8, [key = suffix](Vec2 to) {
                                 return Parameters{{"x" + key, to.x}, {"y" + key, to.y}};
                             }});
    if (outline.edgeCount() > 0) {
        const auto turn = [key = suffix, centre = at, by = spun](Vec2 to) {
            return Parameters{{"angle" + key, std::remainder(angleOf(to - centre) - by, 2 * pi) / degree}};
        };
        frame.handles.push_back(
            {"turn" + suffix, at + heading(angle + spun) * outline.shadow({1, 0}).high, 0, turn});
    }
}

} // namespace timestep::detection
