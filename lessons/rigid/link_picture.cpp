#include "lessons/rigid/link_picture.h"

#include "lessons/rigid/rigid_picture.h"

namespace timestep {

namespace {

/// A parabola that is longer than the straight line by about `slack`.
void addSag(std::vector<Vec2>& line, Vec2 to, double slack)
{
    const Vec2 from = line.back();
    const double span = length(to - from);
    const Vec2 across = span > 0 ? perpendicular(to - from) / span : Vec2{0, -1};
    const Vec2 sag = across * ((across.y > 0 ? -1 : 1) * std::sqrt(3 * span * slack / 8 + slack * slack / 4));
    constexpr int pieces = 16;
    for (int piece = 1; piece < pieces && slack > 1e-3 * span; ++piece) {
        const double part = static_cast<double>(piece) / pieces;
        line.push_back(from + (to - from) * part + sag * (4 * part * (1 - part)));
    }
    line.push_back(to);
}

void drawRope(Frame& frame, const std::vector<Vec2>& course, double slack, double size)
{
    std::vector<Vec2> line{course.front()};
    for (std::size_t i = 1; i < course.size(); ++i) {
        addSag(line, course[i],
               slack * length(course[i] - course[i - 1]) / std::max(1e-9, pathLength(course)));
    }
    frame.add(Path{Role::Ink, line});
    for (std::size_t i = 0; i < course.size(); ++i) {
        if (i > 0 && i + 1 < course.size()) {
            frame.add(Path{Role::Ink, arc(course[i], 0.6 * size, 0, 2 * pi)});
        }
        frame.add(Disc{Role::Ink, course[i], 0.2 * size});
    }
}

/// An arrow round a pin, or along a slider, in the way that its motor goes.
void drawMotor(Frame& frame, const Joint& joint, const MotorSpec& motor, const std::vector<Vec2>& course,
               Vec2 at, double size)
{
    const double way = (joint.motor->speed != 0 ? joint.motor->speed : motor.speed) < 0 ? -1 : 1;
    const Vec2 rail =
        (course.back() - course.front()) * (way * size / (length(course.back() - course.front()) + 1e-300));
    const std::vector<Vec2> line = joint.kind == JointKind::Pin
                                       ? arc(at, size, pi / 2 - way * 2.2, pi / 2 + way * 2.2)
                                       : std::vector{at - rail, at + rail};
    const Vec2 last = line.back() - line[line.size() - 2];
    const Vec2 ahead = last * (0.6 * size / (length(last) + 1e-300));
    frame.add(Path{Role::Ink, line});
    frame.add(Area{Role::Ink,
                   {line.back() + ahead, line.back() + perpendicular(ahead) * 0.6,
                    line.back() - perpendicular(ahead) * 0.6}});
}

void drawJoint(Frame& frame, const SceneWorld& world, std::span<const Motion> motion, int number, double size)
{
    const Joint& joint = world.state().joints[number];
    const std::vector<Vec2> course = courseOfLink(world, motion, number);
    const Vec2 at = motion[joint.a].pose().toWorld(joint.onA);
    if (course.size() == 1) {
        for (const int body : {joint.a, joint.b}) { // a point that is outside its body holds it by a bar
            if (body != world.state().ground() &&
                length(motion[body].x - at) > 1.1 * world.state().bodies()[body].radius) {
                frame.add(Path{Role::Link, {at, motion[body].x}});
            }
        }
    }
    switch (joint.kind) {
    case JointKind::Pin:
        if (joint.b == world.state().ground() && !joint.motor) { // a support, as in a textbook
            frame.add(Area{Role::Ink, {at, at + Vec2{-0.55, -0.95} * size, at + Vec2{0.55, -0.95} * size}});
        }
        frame.add(Disc{Role::Ink, at, 0.3 * size});
        break;
    case JointKind::Weld:
        for (const double slant : {-pi / 4, pi / 4}) {
            const Vec2 arm = heading(motion[joint.a].angle + slant) * (0.6 * size);
            frame.add(Path{Role::Ink, {at - arm, at + arm}});
        }
        break;
    case JointKind::Rod:
        frame.add(Path{Role::Ink, course, 0.3 * size});
        frame.add(Disc{Role::Ink, course[0], 0.35 * size});
        frame.add(Disc{Role::Ink, course[1], 0.35 * size});
        break;
    case JointKind::Rope:
        drawRope(frame, course, std::max(0.0, joint.rows(motion[joint.a], motion[joint.b])[0].value), size);
        break;
    case JointKind::Slider:
        const Vec2 side = perpendicular(turned(joint.axis, motion[joint.b].pose().rotation)) * (0.3 * size);
        frame.add(Path{Role::Link, {course[0] + side, course[1] + side}});
        frame.add(Path{Role::Link, {course[0] - side, course[1] - side}});
        for (std::size_t end = 0; joint.limits && end < 2; ++end) {
            frame.add(Path{Role::Ink, {course[end] - side * 2, course[end] + side * 2}});
        }
        frame.add(Disc{Role::Ink, at, 0.3 * size});
    }
    if (const auto& motor = world.scene().joints[number].motor) {
        drawMotor(frame, joint, *motor, course, at, size);
    }
}

} // namespace

std::vector<Vec2> courseOfLink(const SceneWorld& world, std::span<const Motion> motion, int link)
{
    const auto joints = std::ssize(world.scene().joints);
    const Anchors& ends = link < joints ? static_cast<const Anchors&>(world.state().joints[link])
                                        : world.state().springs[link - joints];
    const Vec2 from = motion[ends.a].pose().toWorld(ends.onA);
    const Vec2 to = motion[ends.b].pose().toWorld(ends.onB);
    if (link >= joints) {
        return {from, to};
    }
    if (const Joint& joint = world.state().joints[link]; joint.kind == JointKind::Slider) {
        const Vec2 rail = turned(joint.axis, motion[joint.b].pose().rotation);
        const double reach = 3 * world.state().bodies()[joint.a].radius;
        const double travel = dot(from - to, rail);
        const Interval along =
            joint.limits.value_or(Interval{std::min(0.0, travel) - reach, std::max(0.0, travel) + reach});
        return {to + rail * along.low, to + rail * along.high};
    }
    std::vector<Vec2> course = world.scene().joints[link].points;
    course.back() = to;
    course.front() = from;
    return course;
}

void drawLinks(Frame& frame, const SceneWorld& world, std::span<const Motion> motion)
{
    constexpr std::size_t mostDrawn = 300;
    const double size = pointerReach(frame.stage);
    for (const Spring& spring :
         std::span(world.state().springs).last(std::min(mostDrawn, world.state().springs.size()))) {
        const Spring::Pull ends = spring.pull(motion[spring.a], motion[spring.b]);
        if (spring.isMouseJoint) {
            frame.add(Path{Role::Ink, {ends.from, ends.to}});
        } else {
            frame.add(Coil{Role::Ink, ends.from, ends.to, 0.7 * size, 8});
        }
    }
    for (int number = 0; number < static_cast<int>(std::min(mostDrawn, world.scene().joints.size()));
         ++number) {
        drawJoint(frame, world, motion, number, size);
    }
}

} // namespace timestep
