#include "lessons/sandbox/rings.h"

#include "lessons/common/drawing.h"
#include "lessons/rigid/rigid_picture.h"

namespace timestep::sandbox {

namespace {

using Edit = std::function<void(Document&, const Gesture&)>;

void addRing(Frame& frame, const std::string& key, const std::string& label, Vec2 at, Vec2 side, Edit edit)
{
    frame.handles.push_back({.key = key, .at = at, .edits = std::move(edit)});
    frame.add(Caption{Role::Ink, at + side * (0.7 * pointerReach(frame.stage)), label, side});
}

/// `corner` is where the handle started, and `to` where it is, in the body's own frame.
void resize(const Board& board, BodySpec& body, Vec2 corner, Vec2 to)
{
    ShapeSpec& first = body.shapes[0];
    if (body.shapes.size() == 1 && first.points.empty()) {
        first.radius = first.radius > 0 ? board.snappedSize(length(to)) : 0;
        first.size = first.radius > 0
                         ? Vec2{}
                         : Vec2{board.snappedSize(2 * std::abs(to.x)), board.snappedSize(2 * std::abs(to.y))};
        return;
    }
    const double factor = std::max(length(to), board.reach) / length(corner);
    for (ShapeSpec& shape : body.shapes) {
        const auto scaled = [&](double size) { return size > 0 ? Scene::sizes.clamp(size * factor) : 0; };
        shape = {scaled(shape.radius),
                 {scaled(shape.size.x), scaled(shape.size.y)},
                 shape.points,
                 shape.at * factor};
        std::ranges::transform(shape.points, shape.points.begin(),
                               [&](Vec2 point) { return point * factor; });
    }
}

void addBodyRings(Frame& frame, const Board& board, int number)
{
    const BodySpec& spec = *board.shown->scene().bodies[number];
    const Body& body = board.shown->state().bodies()[number];
    const Pose pose{spec.position, headingInDegrees(spec.angle)};
    Bounds own;
    for (int fixture = body.firstFixture; fixture < body.endFixture; ++fixture) {
        own.include(board.shown->state().fixtures()[fixture].shape.boundsAt({}));
    }
    const Vec2 corner = Vec2{own.x.high, own.y.low} * (body.swing > 0 ? 1 : std::sqrt(0.5));
    addRing(frame, "size", tr("size"), pose.toWorld(corner), {1, -1},
            [=](Document& document, const Gesture& stroke) {
                editBody(document, number, [&](BodySpec& changed) {
                    resize(board, changed, corner, pose.toLocal(stroke.back()));
                });
            });
    addRing(frame, "turn", tr("turn"), pose.toWorld({0, own.y.high + 2.5 * board.reach}), {0, 1},
            [=](Document& document, const Gesture& stroke) {
                const double angle = std::remainder(angleOf(stroke.back() - pose.at) / degree - 90, 360);
                editBody(document, number, [&](BodySpec& changed) {
                    changed.angle = roundTo(angle, board.grid > 0 ? 5 : 0.1);
                });
            });
    if (spec.type != BodyType::Static) {
        constexpr double seconds = 0.4; // the arrow is as long as it goes in this time
        const Vec2 tip = pose.at + (spec.velocity == Vec2{} ? Vec2{body.radius + 2.5 * board.reach, 0}
                                                            : spec.velocity * seconds);
        frame.add(Arrow{Role::Ink, pose.at, spec.velocity * seconds});
        addRing(frame, "velocity",
                spec.velocity == Vec2{} ? tr("throw") : quantity(length(spec.velocity), "m/s"), tip, {1, 0},
                [=](Document& document, const Gesture& stroke) {
                    const Vec2 velocity = (stroke.back() - pose.at) / seconds;
                    if (stroke.points.size() > 1) {
                        editBody(document, number, [&](BodySpec& changed) {
                            changed.velocity =
                                length(velocity) * seconds < board.reach ? Vec2{} : board.snapped(velocity);
                        });
                    }
                });
    }
}

void addGroupRings(Frame& frame, const Board& board, const std::vector<int>& bodies)
{
    const Bounds box = boundsOfBodies(board.shown->scene(), bodies).grown(board.reach / 2);
    drawHull(frame, Role::Guide, Hull::box(box));
    addRing(frame, "turn", tr("turn"), {box.x.middle(), box.y.high + 2 * board.reach}, {0, 1},
            [=](Document& document, const Gesture& stroke) {
                const double angle = std::remainder(angleOf(stroke.back() - box.centre()) / degree - 90, 360);
                shiftBodies(document, bodies, {{}, roundTo(angle, board.grid > 0 ? 5 : 0.1), box.centre()});
            });
}

void addJointRings(Frame& frame, const Board& board, int number)
{
    const JointSpec& joint = board.shown->scene().joints[number];
    const auto edit = [number](Document& document, const std::function<void(JointSpec&)>& change) {
        editScene(document, [&](Scene& scene) { change(scene.joints[number]); });
    };
    for (std::size_t i = 0; i < joint.points.size(); ++i) {
        addRing(frame, "end", "", joint.points[i], {}, [=](Document& document, const Gesture& stroke) {
            if (length(stroke.back() - stroke.front()) > board.reach / 3) {
                edit(document, [&](JointSpec& changed) {
                    changed.points[i] = board.snapped(stroke.back());
                    changed.length =
                        changed.length > pathLength(changed.points) ? changed.length : std::nullopt;
                });
            }
        });
    }

    const Vec2 centre = board.shown->scene().bodies[joint.a]->position;
    if (joint.kind == JointKind::Slider) {
        const double reach = board.shown->state().bodies()[joint.a].radius + 2 * board.reach;
        addRing(frame, "turn", tr("turn"), centre + joint.direction * (reach / length(joint.direction)),
                {0, 1}, [=](Document& document, const Gesture& stroke) {
                    edit(document, [&](JointSpec& changed) {
                        changed.direction = board.snappedDirection(stroke.back() - centre);
                    });
                });
    } else if (joint.limits) { // the fan through which a's centre can swing
        const Vec2 at = joint.points[0];
        const double start = angleOf(centre - at);
        std::vector<Vec2> fan = arc(at, 5 * board.reach, start + std::max(-360.0, joint.limits->low) * degree,
                                    start + std::min(360.0, joint.limits->high) * degree);
        fan.push_back(at);
        frame.add(Area{Role::Tint, fan});
    }
}

} // namespace

void addRings(Frame& frame, const Board& board, const Picked& picked)
{
    const Scene& scene = board.shown->scene();
    const int number = picked.number;
    if (picked.body()) {
        addBodyRings(frame, board, number);
    } else if (picked.kind == Picked::Kind::Body) {
        addGroupRings(frame, board, picked.bodies());
    } else if (picked.kind == Picked::Kind::Joint) {
        addJointRings(frame, board, number);
    } else if (picked.kind == Picked::Kind::Spring) {
        for (const auto end : {&SpringSpec::from, &SpringSpec::to}) {
            addRing(frame, "end", "", scene.springs[number].*end, {},
                    [=](Document& document, const Gesture& stroke) {
                        editScene(document, [&](Scene& changed) {
                            changed.springs[number].*end = board.snapped(stroke.back());
                        });
                    });
        }
    } else if (picked.kind == Picked::Kind::Zone) {
        const Bounds area = scene.zones[number].area;
        addRing(frame, "size", tr("size"), {area.x.high, area.y.high}, {1, 0},
                [=](Document& document, const Gesture& stroke) {
                    editScene(document, [&](Scene& changed) {
                        changed.zones[number].area = board.boxOf({{{area.x.low, area.y.low}, stroke.back()}});
                    });
                });
    }
}

} // namespace timestep::sandbox
