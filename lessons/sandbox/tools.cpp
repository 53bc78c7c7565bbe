#include "lessons/sandbox/tools.h"

#include "engine/collide/wrap.h"
#include "lessons/common/drawing.h"
#include "lessons/rigid/rigid_picture.h"
#include "lessons/sandbox/scene_edits.h"
#include "workbench/text/round.h"

namespace timestep::sandbox {

namespace {

using Stroke = const std::vector<Vec2>&;
using Edit = std::function<void(Document&, Stroke)>;

/// What a tool needs to know of the picture that it was taken up in.
struct Desk {
    std::shared_ptr<const SceneWorld> shown;
    double grid;
    double reach;

    double snapped(double value) const
    {
        return Scene::places.clamp(grid > 0 ? roundTo(value, grid) : value);
    }
    Vec2 snapped(Vec2 point) const { return {snapped(point.x), snapped(point.y)}; }
    double snappedSize(double size) const
    {
        return Scene::sizes.clamp(std::max(snapped(size), grid > 0 ? grid : reach / 2));
    }

    /// From corner to corner; or for a click, of a handy size about it.
    Bounds boxOf(Stroke stroke) const
    {
        const Vec2 from = snapped(stroke.front());
        const Vec2 span = stroke.back() - from;
        if (length(stroke.back() - stroke.front()) < reach) {
            return Bounds{{from.x, from.x}, {from.y, from.y}}.grown(snappedSize(2.5 * reach));
        }
        Bounds box;
        box.include(from);
        box.include(from + Vec2{std::copysign(snappedSize(std::abs(span.x)), span.x),
                                std::copysign(snappedSize(std::abs(span.y)), span.y)});
        return box;
    }

    std::optional<int> bodyAt(Vec2 point, double within = 0, int except = theWorld) const
    {
        return nearestBody(shown->state(), point, within, except);
    }

    Picked thingAt(Vec2 point) const
    {
        for (int i = 0; i < std::ssize(shown->scene().joints); ++i) {
            if (length(shown->state().motion[shown->state().pins[i].a].pose().toWorld(
                           shown->state().pins[i].onA) -
                       point) < 0.6 * reach) {
                return {Picked::Kind::Pin, i};
            }
        }
        if (const auto body = bodyAt(point)) {
            return {Picked::Kind::Body, *body};
        }
        for (int i = 0; i < std::ssize(shown->scene().springs); ++i) {
            const Spring& spring = shown->state().springs[i];
            const Spring::Pull ends =
                spring.pull(shown->state().motion[spring.a], shown->state().motion[spring.b]);
            if (length(nearestOnSegment(point, ends.from, ends.to) - point) < reach) {
                return {Picked::Kind::Spring, i};
            }
        }
        if (const auto body = bodyAt(point, reach / 2)) {
            return {Picked::Kind::Body, *body};
        }
        const std::vector<Zone>& zones = shown->scene().zones;
        const auto zone =
            std::ranges::find_if(zones, [&](const Zone& one) { return one.area.contains(point); });
        return zone == zones.end() ? Picked()
                                   : Picked{Picked::Kind::Zone, static_cast<int>(zone - zones.begin())};
    }

    /// A point of a body that is shown, as it was at the start.
    Vec2 atStart(int body, Vec2 point) const
    {
        if (body == theWorld) {
            return snapped(point);
        }
        const BodySpec& spec = *shown->scene().bodies[body];
        const Vec2 local = shown->state().motion[body].pose().toLocal(point);
        return Pose{spec.position, headingInDegrees(spec.angle)}.toWorld(length(local) < reach ? Vec2{}
                                                                                               : local);
    }
};

BodySpec freshBody(std::vector<ShapeSpec> shapes, Vec2 position)
{
    return {.shapes = std::move(shapes), .position = position, .restitution = 0.3, .friction = 0.5};
}

void drawCircle(const Desk& desk, Document& document, Stroke stroke)
{
    const double drawn = length(stroke.back() - stroke.front());
    addBody(document,
            freshBody(circleShape(desk.snappedSize(drawn < desk.reach ? 2.5 * desk.reach : drawn)),
                      desk.snapped(stroke.front())),
            tr("ball"));
}

void drawBox(const Desk& desk, Document& document, Stroke stroke)
{
    const Bounds box = desk.boxOf(stroke);
    addBody(document, freshBody(boxShape(tidy(box.x.size()), tidy(box.y.size())), tidy(box.centre())),
            tr("box"));
}

void drawPolygon(const Desk& desk, Document& document, Stroke stroke)
{
    std::vector<Vec2> points(stroke.size());
    std::ranges::transform(stroke, points.begin(), [&](Vec2 point) { return desk.snapped(point); });
    points = wrap(points, desk.reach * desk.reach, 12);
    if (points.size() >= 3) {
        const Vec2 centre = massPropertiesOf(Polygon{points}).centre;
        std::ranges::transform(points, points.begin(), [&](Vec2 point) { return point - centre; });
        addBody(document, freshBody({{.points = points}}, centre), tr("polygon"));
    }
}

void drawWall(const Desk& desk, Document& document, Stroke stroke)
{
    const Vec2 from = desk.snapped(stroke.front());
    const Vec2 span = desk.snapped(stroke.back()) - from;
    if (length(span) > desk.reach) {
        BodySpec wall =
            freshBody(boxShape(Scene::sizes.clamp(length(span)), Scene::sizes.clamp(roundUp(desk.reach))),
                      from + span / 2);
        wall.angle = angleOf(span) / degree;
        wall.restitution = 0;
        wall.type = BodyType::Static;
        addBody(document, wall, tr("wall"));
    }
}

void drawZone(const Desk& desk, Document& document, Stroke stroke)
{
    if (const auto number = static_cast<int>(desk.shown->scene().zones.size());
        number < static_cast<int>(Scene::mostZones)) {
        editScene(document, [&](Scene& scene) { scene.zones.push_back({desk.boxOf(stroke), {.scale = 0}}); });
        pick(document, {Picked::Kind::Zone, number});
    }
}

/// A click pins the top body there to the one under it, or to the world. A drag hangs it from where that
/// ends.
void drawPin(const Desk& desk, Document& document, Stroke stroke)
{
    const auto a = desk.bodyAt(stroke.front(), desk.reach / 2);
    if (const auto number = static_cast<int>(desk.shown->scene().joints.size());
        a && number < static_cast<int>(Scene::mostBodies)) {
        const int b = desk.bodyAt(stroke.back(), 0, *a).value_or(theWorld);
        const bool isClick = length(stroke.back() - stroke.front()) < desk.reach;
        editScene(document, [&](Scene& scene) {
            scene.joints.push_back({*a, b, desk.atStart(isClick ? *a : b, stroke.back())});
        });
        pick(document, {Picked::Kind::Pin, number});
    }
}

void drawSpring(const Desk& desk, Document& document, Stroke stroke)
{
    SpringSpec spring{desk.bodyAt(stroke.front()).value_or(theWorld),
                      desk.bodyAt(stroke.back()).value_or(theWorld)};
    spring.from = desk.atStart(spring.a, stroke.front());
    spring.to = desk.atStart(spring.b, stroke.back());
    if (spring.a == theWorld) {
        spring = {spring.b, spring.a, spring.to, spring.from};
    }
    if (const auto number = static_cast<int>(desk.shown->scene().springs.size());
        spring.a != spring.b && number < static_cast<int>(Scene::mostBodies)) {
        spring.length = roundTo(length(spring.to - spring.from), 1e-4);
        spring.stiffness = 20;
        spring.damping = 0.2;
        editScene(document, [&](Scene& scene) { scene.springs.push_back(spring); });
        pick(document, {Picked::Kind::Spring, number});
    }
}

void selectAndMove(const Desk& desk, Document& document, Stroke stroke)
{
    const Picked picked = desk.thingAt(stroke.front());
    pick(document, picked);
    const Vec2 by = desk.snapped(stroke.back() - stroke.front());
    if (by == Vec2{} || length(stroke.back() - stroke.front()) < desk.reach / 3) {
        return;
    }
    if (picked.body()) {
        moveBody(document, picked.number, by);
    } else if (picked.kind == Picked::Kind::Pin) {
        editScene(document,
                  [&](Scene& scene) { scene.joints[picked.number].pin = desk.snapped(stroke.back()); });
    } else if (picked.kind == Picked::Kind::Zone) {
        editScene(document, [&](Scene& scene) {
            Bounds& area = scene.zones[picked.number].area;
            area = {{area.x.low + by.x, area.x.high + by.x}, {area.y.low + by.y, area.y.high + by.y}};
        });
    }
}

void addRing(Frame& frame, const std::string& key, const std::string& label, Vec2 at, Vec2 side, Edit edit)
{
    frame.handles.push_back({.key = key, .at = at, .edits = std::move(edit)});
    frame.add(Caption{Role::Ink, at + side * (0.7 * pointerReach(frame.stage)), label, side});
}

/// `corner` is where the handle started, and `to` where it is, in the body's own frame.
void resize(const Desk& desk, BodySpec& body, Vec2 corner, Vec2 to)
{
    ShapeSpec& first = body.shapes[0];
    if (body.shapes.size() == 1 && first.points.empty()) {
        first.radius = first.radius > 0 ? desk.snappedSize(length(to)) : 0;
        first.size = first.radius > 0
                         ? Vec2{}
                         : Vec2{desk.snappedSize(2 * std::abs(to.x)), desk.snappedSize(2 * std::abs(to.y))};
        return;
    }
    const double factor = std::max(length(to), desk.reach) / length(corner);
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

void addBodyRings(Frame& frame, const Desk& desk, int number)
{
    const BodySpec& spec = *desk.shown->scene().bodies[number];
    const Body& body = desk.shown->state().bodies()[number];
    const Pose pose{spec.position, headingInDegrees(spec.angle)};
    Bounds own;
    for (int fixture = body.firstFixture; fixture < body.endFixture; ++fixture) {
        own.include(desk.shown->state().fixtures()[fixture].shape.boundsAt({}));
    }
    const Vec2 corner = Vec2{own.x.high, own.y.low} * (body.swing > 0 ? 1 : std::sqrt(0.5));
    addRing(frame, "size", tr("size"), pose.toWorld(corner), {1, -1}, [=](Document& document, Stroke stroke) {
        editBody(document, number,
                 [&](BodySpec& changed) { resize(desk, changed, corner, pose.toLocal(stroke.back())); });
    });
    addRing(frame, "turn", tr("turn"), pose.toWorld({0, own.y.high + 2.5 * desk.reach}), {0, 1},
            [=](Document& document, Stroke stroke) {
                const double angle = std::remainder(angleOf(stroke.back() - pose.at) / degree - 90, 360);
                editBody(document, number,
                         [&](BodySpec& changed) { changed.angle = roundTo(angle, desk.grid > 0 ? 5 : 0.1); });
            });
    if (spec.type != BodyType::Static) {
        constexpr double seconds = 0.4; // the arrow is as long as it goes in this time
        const Vec2 tip = pose.at + (spec.velocity == Vec2{} ? Vec2{body.radius + 2.5 * desk.reach, 0}
                                                            : spec.velocity * seconds);
        frame.add(Arrow{Role::Ink, pose.at, spec.velocity * seconds});
        addRing(frame, "velocity",
                spec.velocity == Vec2{} ? tr("throw") : quantity(length(spec.velocity), "m/s"), tip, {1, 0},
                [=](Document& document, Stroke stroke) {
                    const Vec2 velocity = (stroke.back() - pose.at) / seconds;
                    if (stroke.size() > 1) {
                        editBody(document, number, [&](BodySpec& changed) {
                            changed.velocity =
                                length(velocity) * seconds < desk.reach ? Vec2{} : desk.snapped(velocity);
                        });
                    }
                });
    }
}

void addRings(Frame& frame, const Desk& desk, Picked picked)
{
    const Scene& scene = desk.shown->scene();
    const int number = picked.number;
    if (picked.body()) {
        addBodyRings(frame, desk, number);
    } else if (picked.kind == Picked::Kind::Pin) {
        frame.add(Disc{Role::Guide, scene.joints[number].pin, desk.reach});
    } else if (picked.kind == Picked::Kind::Spring) {
        for (const auto end : {&SpringSpec::from, &SpringSpec::to}) {
            addRing(frame, "end", "", scene.springs[number].*end, {}, [=](Document& document, Stroke stroke) {
                editScene(document, [&](Scene& changed) {
                    changed.springs[number].*end = desk.snapped(stroke.back());
                });
            });
        }
    } else if (picked.kind == Picked::Kind::Zone) {
        const Bounds area = scene.zones[number].area;
        addRing(frame, "size", tr("size"), {area.x.high, area.y.high}, {1, 0},
                [=](Document& document, Stroke stroke) {
                    editScene(document, [&](Scene& changed) {
                        changed.zones[number].area = desk.boxOf({{area.x.low, area.y.low}, stroke.back()});
                    });
                });
    }
}

struct Tool {
    Choice choice;
    void (*use)(const Desk&, Document&, Stroke);
};

const std::vector<Tool>& tools()
{
    static const std::vector<Tool> all{
        {{"select", tr("Select"),
          tr("At the start, drag a thing to move it. Later, drag a body to throw it, or click it to graph "
             "it.")},
         selectAndMove},
        {{"circle", tr("Circle"), tr("Drag out from its centre.")}, drawCircle},
        {{"box", tr("Box"), tr("Drag from corner to corner.")}, drawBox},
        {{"polygon", tr("Polygon"), tr("Draw round its outline.")}, drawPolygon},
        {{"wall", tr("Wall"), tr("Drag from end to end.")}, drawWall},
        {{"pin", tr("Pin"), tr("Click a body to pin it, or drag from it to where it should hang.")}, drawPin},
        {{"spring", tr("Spring"), tr("Drag from a body to another, or to a fixed point.")}, drawSpring},
        {{"zone", tr("Zone"), tr("Drag out an area with its own rules for impacts.")}, drawZone},
    };
    return all;
}

} // namespace

Bindings<Settings> toolParameters()
{
    std::vector<Choice> choices;
    for (const Tool& tool : tools()) {
        choices.push_back(tool.choice);
    }
    return {
        {&Settings::tool,
         choiceParameter("tool", tr("Tool"), choices, tr("What the pointer does.")).asButtons()},
        {&Settings::snap,
         numberParameter("snap", tr("Snap to"), "m", 0.1, {0, 1}, {0, 1e3},
                         tr("What is drawn or moved keeps to a grid this fine. At 0, it does not."))
             .forLooks()
             .underMore()},
    };
}

void addTool(Frame& frame, const Viewing& viewing, const SceneWorld& world, bool atStart)
{
    const Settings looks = viewing.looks;
    const double grid = looks.snap;
    const Desk desk{std::make_shared<const SceneWorld>(world), grid < 1e-6 ? 0 : grid,
                    pointerReach(frame.stage)};
    const Picked picked = pickedIn(world.scene(), looks);
    const Tool& tool =
        *std::ranges::find(tools(), looks.tool, [](const Tool& one) { return one.choice.key; });
    const bool selects = tool.use == selectAndMove;

    // With nothing under it and nothing to let go of, Select leaves the pointer to pan the view.
    const auto hasUse = [=](Vec2 point) {
        return !selects || picked != Picked() || desk.thingAt(point) != Picked();
    };
    if (selects && !atStart) {
        frame.handles.back().clicks = [desk](Document& document, Vec2 point) {
            pick(document, desk.thingAt(point));
        };
        frame.handles.push_back({.key = "select",
                                 .sets = [](Vec2 /*to*/) { return Parameters(); },
                                 .covers = hasUse,
                                 .isTool = true,
                                 .clicks = frame.handles.back().clicks});
        if (picked == Picked() && !viewing.isOverlaid) {
            frame.notes.push_back({tr("Click a body for its forces."), Note::Style::Muted});
        }
        return;
    }
    frame.handles.back() = {
        .key = tool.choice.key,
        .covers = hasUse,
        .atPointer = true,
        .isTool = !selects,
        .edits = [desk, use = tool.use](Document& document, Stroke stroke) { use(desk, document, stroke); }};
    if (atStart && selects) {
        addRings(frame, desk, picked);
    }
    frame.notes.front() = {!selects ? tool.choice.help : tr("This is the start: edit it, then play."),
                           Note::Style::Muted};
}

} // namespace timestep::sandbox
