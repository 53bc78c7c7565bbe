#include "lessons/sandbox/tools.h"

#include "engine/collide/convex_parts.h"
#include "engine/collide/wrap.h"
#include "lessons/common/drawing.h"
#include "lessons/rigid/rigid_picture.h"
#include "lessons/sandbox/rings.h"

#include <algorithm>

namespace timestep::sandbox {

namespace {

BodySpec freshBody(std::vector<ShapeSpec> shapes, Vec2 position)
{
    return {.shapes = std::move(shapes), .position = position, .restitution = 0.3, .friction = 0.5};
}

std::optional<BodySpec> drawCircle(const Board& board, const Gesture& stroke)
{
    const double radius = board.isClick(stroke) ? 2.5 * board.reach : length(stroke.back() - stroke.front());
    return freshBody(circleShape(board.snappedSize(radius)), board.snapped(stroke.front()));
}

std::optional<BodySpec> drawBox(const Board& board, const Gesture& stroke)
{
    const Bounds box = board.boxOf(stroke);
    return freshBody(boxShape(tidy(box.x.size()), tidy(box.y.size())), tidy(box.centre()));
}

bool closesPolygon(const Board& board, const Gesture& stroke)
{
    return (stroke.points.size() > 3 && length(stroke.back() - stroke.front()) < 1.5 * board.reach) ||
           stroke.points.size() == Scene::mostPoints;
}

/// An outline that crosses itself becomes the convex shape round it.
std::optional<BodySpec> drawPolygon(const Board& board, const Gesture& stroke)
{
    std::vector<Vec2> points;
    for (const Vec2 point : stroke.points) {
        const bool isClosing =
            stroke.isClicked && points.size() >= 3 && length(point - stroke.front()) < 1.5 * board.reach;
        if (points.empty() || (length(point - points.back()) > board.reach && !isClosing)) {
            points.push_back(board.snapped(point));
        }
    }
    const double leastArea = square(board.reach) * (stroke.isClicked ? 0.01 : 2);
    std::vector<std::vector<Vec2>> parts =
        convexParts(simplified(points, leastArea, stroke.isClicked ? Scene::mostPoints : 20));
    if (parts.empty()) {
        parts = {wrap(points, leastArea, 12)};
    }

    Shapes whole;
    std::vector<ShapeSpec> shapes;
    for (const std::vector<Vec2>& part : parts) {
        if (const std::vector<Vec2> corners = wrap(part, 1e-3 * leastArea, Scene::mostPoints);
            corners.size() >= 3) {
            whole.push_back(Polygon{corners});
            shapes.push_back({.points = corners});
        }
    }
    if (shapes.empty()) {
        return std::nullopt;
    }
    const Vec2 centre = massPropertiesOf(whole).centre;
    for (ShapeSpec& shape : shapes) {
        std::ranges::transform(shape.points, shape.points.begin(),
                               [&](Vec2 point) { return point - centre; });
    }
    return freshBody(shapes, centre);
}

std::optional<BodySpec> drawWall(const Board& board, const Gesture& stroke)
{
    const Vec2 from = board.snapped(stroke.front());
    const Vec2 span = board.snapped(stroke.back()) - from;
    BodySpec wall =
        freshBody(boxShape(Scene::sizes.clamp(length(span)), Scene::sizes.clamp(roundUp(board.reach))),
                  from + span / 2);
    wall.angle = angleOf(span) / degree;
    wall.restitution = 0;
    wall.type = BodyType::Static;
    return length(span) > board.reach ? std::optional(wall) : std::nullopt;
}

void drawZone(const Board& board, Document& document, const Gesture& stroke)
{
    if (const auto number = static_cast<int>(board.shown->scene().zones.size());
        number < static_cast<int>(Scene::mostZones)) {
        editScene(document, [&](Scene& scene) {
            scene.zones.push_back({board.boxOf(stroke), {.scale = 0}});
        });
        pick(document, {Picked::Kind::Zone, number});
    }
}

/// A click joins the top body there to the one under it, or to the world. A drag hangs it from where that
/// ends.
template <JointKind kind>
void drawPoint(const Board& board, Document& document, const Gesture& stroke)
{
    const std::optional<int> top = board.bodyAt(stroke.front(), board.reach / 2);
    if (!top) {
        return;
    }
    JointSpec joint{*top, board.bodyAt(stroke.back(), board.reach / 2, *top).value_or(theWorld), {}, kind};
    const std::vector<Body>& bodies = board.shown->state().bodies();
    const auto isWheel = [&](int body) {
        return body != theWorld && bodies[body].isDynamic() && bodies[body].swing == 0;
    };
    if (board.isClick(stroke) && joint.b != theWorld &&
        (!bodies[joint.a].isDynamic() || (isWheel(joint.b) && !isWheel(joint.a)))) {
        std::swap(joint.a, joint.b); // it is a that a motor turns
    }
    joint.points = {board.atStart(board.isClick(stroke) ? joint.a : joint.b, stroke.back())};
    addJoint(document, joint);
}

/// From the body at one end of the stroke to that at the other, or to the world, through any corners that
/// were clicked.
JointSpec lineOf(const Board& board, const Gesture& stroke)
{
    JointSpec line{board.bodyAt(stroke.front(), board.reach / 2).value_or(theWorld),
                   board.bodyAt(stroke.back(), board.reach / 2).value_or(theWorld)};
    line.points = {board.atStart(line.a, stroke.front())};
    for (std::size_t i = 1; stroke.isClicked && i + 1 < stroke.points.size(); ++i) {
        line.points.push_back(board.snapped(stroke.points[i]));
    }
    line.points.push_back(board.atStart(line.b, stroke.back()));
    if (line.a == theWorld) {
        std::swap(line.a, line.b);
        std::ranges::reverse(line.points);
    }
    return line;
}

template <JointKind kind>
void drawLine(const Board& board, Document& document, const Gesture& stroke)
{
    JointSpec joint = lineOf(board, stroke);
    joint.kind = kind;
    addJoint(document, joint);
}

/// A click on a body that cannot move makes a pulley there.
bool endsRope(const Board& board, const Gesture& stroke)
{
    const std::optional<int> body = board.bodyAt(stroke.back());
    return (stroke.points.size() > 1 && body && board.shown->state().bodies()[*body].isDynamic()) ||
           stroke.points.size() == Scene::mostPoints;
}

void drawSlider(const Board& board, Document& document, const Gesture& stroke)
{
    if (const std::optional<int> a = board.bodyAt(stroke.front(), board.reach / 2)) {
        addJoint(document, {.a = *a,
                            .b = board.bodyAt(stroke.front(), 0, *a).value_or(theWorld),
                            .kind = JointKind::Slider,
                            .direction = board.isClick(stroke)
                                             ? Vec2{1, 0}
                                             : board.snappedDirection(stroke.back() - stroke.front())});
    }
}

void drawSpring(const Board& board, Document& document, const Gesture& stroke)
{
    const JointSpec line = lineOf(board, stroke);
    addSpring(document, {line.a, line.b, line.points[0], line.points[1],
                         roundTo(pathLength(line.points), 1e-4), 20, 0.2});
}

Bounds sweptBy(const Gesture& stroke)
{
    Bounds box;
    box.include(stroke.front());
    box.include(stroke.back());
    return box;
}

/// Those whose centres are inside; and if they are static, all of them, so that a floor is not taken by a
/// slip.
std::vector<int> bodiesInside(const Board& board, const Bounds& box)
{
    const WorldState& world = board.shown->state();
    std::vector<Bounds> extents(board.ownBodies);
    for (const Fixture& fixture : world.fixtures()) {
        extents[fixture.body].include(fixture.shape.boundsAt(world.motion[fixture.body].pose()));
    }
    std::vector<int> inside;
    for (int body = 0; body < std::ssize(extents); ++body) {
        if (world.bodies()[body].type == BodyType::Static
                ? box.x.contains(extents[body].x) && box.y.contains(extents[body].y)
                : box.contains(world.motion[body].x)) {
            inside.push_back(body);
        }
    }
    return inside;
}

void selectAndMove(const Board& board, Document& document, const Gesture& stroke)
{
    const Picked thing = board.thingAt(stroke.front());
    std::vector<int> held = pickedIn(board.shown->scene(), document.experiment.parameters).bodies();
    if (thing == Picked() || (stroke.withShift && thing.body())) {
        std::vector<int> bodies = thing.body() ? thing.bodies() : bodiesInside(board, sweptBy(stroke));
        if (stroke.withShift && !(thing.body() && std::erase(held, thing.number) > 0)) {
            held.insert(held.end(), bodies.begin(), bodies.end());
        }
        pick(document, Picked::ofBodies(stroke.withShift ? held : bodies));
        return;
    }

    const Vec2 by = board.snapped(stroke.back() - stroke.front());
    const bool isMoved = by != Vec2{} && length(stroke.back() - stroke.front()) > board.reach / 3;
    const bool takesAll = isMoved && thing.body() && std::ranges::binary_search(held, thing.number);
    const Picked picked = takesAll ? Picked::ofBodies(held) : thing;
    pick(document, picked);
    if (isMoved && picked.kind == Picked::Kind::Body) {
        shiftBodies(document, picked.bodies(), {by});
    } else if (isMoved && picked.kind == Picked::Kind::Joint &&
               board.shown->scene().joints[picked.number].points.size() == 1) {
        editScene(document, [&](Scene& scene) {
            scene.joints[picked.number].points[0] = board.snapped(stroke.back());
        });
    } else if (isMoved && picked.kind == Picked::Kind::Zone) {
        editScene(document, [&](Scene& scene) {
            Bounds& area = scene.zones[picked.number].area;
            area = {{area.x.low + by.x, area.x.high + by.x}, {area.y.low + by.y, area.y.high + by.y}};
        });
    }
}

struct Tool {
    Choice choice;
    void (*use)(const Board&, Document&, const Gesture&) = nullptr;
    std::optional<BodySpec> (*draw)(const Board&, const Gesture&) = nullptr; ///< in place of that
    std::string bodyName;
    bool (*isFinished)(const Board&, const Gesture&) = nullptr;
};

const std::vector<Tool>& tools()
{
    static const std::vector<Tool> all{
        {{"select", tr("Select"),
          tr("At the start, drag a thing to move it, or drag round several. Later, drag a body to throw it, "
             "or click it to graph it.")},
         selectAndMove},
        {{"circle", tr("Circle"), tr("Drag out from its centre.")}, nullptr, drawCircle, tr("ball")},
        {{"box", tr("Box"), tr("Drag from corner to corner.")}, nullptr, drawBox, tr("box")},
        {{"polygon", tr("Polygon"), tr("Click each corner and then the first again, or draw round it.")},
         nullptr,
         drawPolygon,
         tr("polygon"),
         closesPolygon},
        {{"wall", tr("Wall"), tr("Drag from end to end.")}, nullptr, drawWall, tr("wall")},
        {{"pin", tr("Pin"), tr("Click a body to pin it to what is behind it. A pin can have a motor.")},
         drawPoint<JointKind::Pin>},
        {{"weld", tr("Weld"), tr("Click where two bodies meet, or drag from one to the other.")},
         drawPoint<JointKind::Weld>},
        {{"rod", tr("Rod"), tr("Drag from a body to another, or to a fixed point.")},
         drawLine<JointKind::Rod>},
        {{"rope", tr("Rope"),
          tr("Click a body, each pulley, and the other body; or double-click a fixed end.")},
         drawLine<JointKind::Rope>,
         nullptr,
         {},
         endsRope},
        {{"slider", tr("Slider"), tr("Drag from a body in the direction that it should slide.")}, drawSlider},
        {{"spring", tr("Spring"), tr("Drag from a body to another, or to a fixed point.")}, drawSpring},
        {{"zone", tr("Zone"), tr("Drag out an area with its own rules for impacts.")}, drawZone},
    };
    return all;
}

Handle handleOf(const Tool& tool, const Board& board)
{
    Handle handle{.key = tool.choice.key,
                  .covers = [](Vec2 /*point*/) { return true; },
                  .atPointer = true,
                  .isTool = true};
    handle.edits = [&tool, board](Document& document, const Gesture& stroke) {
        keepDropped(document);
        if (tool.use != nullptr) {
            tool.use(board, document, stroke);
        } else if (const std::optional<BodySpec> body = tool.draw(board, stroke)) {
            addBody(document, *body, tool.bodyName);
        }
    };
    handle.outline = [&tool, board](const Gesture& stroke) {
        if (tool.isFinished != nullptr) {
            return stroke.isClicked || tool.draw != nullptr ? stroke.points
                                                            : std::vector{stroke.front(), stroke.back()};
        }
        const std::optional<BodySpec> body = tool.draw != nullptr ? tool.draw(board, stroke) : std::nullopt;
        const bool isBoxing =
            tool.use == selectAndMove && !board.isClick(stroke) && board.thingAt(stroke.front()) == Picked();
        return body       ? closedOutline(body->shapes[0].hull().placed(body->position, body->angle * degree))
               : isBoxing ? std::vector<Vec2>{stroke.front(),
                                              {stroke.back().x, stroke.front().y},
                                              stroke.back(),
                                              {stroke.front().x, stroke.back().y},
                                              stroke.front()}
                          : std::vector<Vec2>();
    };
    const auto canMove = [](const Shared<BodySpec>& body) { return body->type != BodyType::Static; };
    if (tool.draw != nullptr &&
        std::ranges::any_of(board.shown->scene().bodies, canMove)) { // or nothing is running
        handle.drops = [&tool, board](const Gesture& stroke) {
            std::optional<BodySpec> body = tool.draw(board, stroke);
            if (body) {
                body->name = tool.bodyName;
            }
            return body;
        };
    }
    if (tool.isFinished != nullptr) {
        handle.isFinished = std::bind_front(tool.isFinished, board);
    }
    return handle;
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

void addTool(Frame& frame, const Viewing& viewing, const SceneWorld& world, std::size_t ownBodies,
             bool atStart)
{
    const Settings looks = viewing.looks;
    const Board board{std::make_shared<const SceneWorld>(world), looks.snap < 1e-6 ? 0 : looks.snap,
                      pointerReach(frame.stage), ownBodies};
    const Picked picked = pickedIn(world.scene(), looks);
    const Tool& tool =
        *std::ranges::find(tools(), looks.tool, [](const Tool& one) { return one.choice.key; });
    const bool selects = tool.use == selectAndMove;
    frame.pointsAt = [board, held = picked.bodies()](Document& document, Vec2 point) {
        if (const Picked thing = board.thingAt(point);
            !thing.body() || !std::ranges::binary_search(held, thing.number)) {
            pick(document, thing);
        }
    };

    if (selects && (!atStart || ownBodies < world.scene().bodies.size())) {
        frame.handles.back().clicks = [board](Document& document, Vec2 point) {
            pick(document, board.thingAt(point));
        };
        // With nothing under it and nothing to let go of, Select leaves the pointer to pan the view.
        frame.handles.push_back(
            {.key = "select",
             .sets = [](Vec2 /*to*/) { return Parameters(); },
             .covers = [=](Vec2 point) { return picked != Picked() || board.thingAt(point) != Picked(); },
             .isTool = true,
             .clicks = frame.handles.back().clicks});
        if (picked == Picked() && !viewing.isOverlaid) {
            frame.notes.push_back({tr("Click a body or a joint for its forces."), Note::Style::Hint});
        }
        return;
    }

    frame.handles.back() =
        handleOf(tool, {board.shown, board.grid, board.reach, world.scene().bodies.size()});
    if (selects) {
        addRings(frame, board, picked);
    }
    frame.notes.front() = {!selects ? tool.choice.help : tr("This is the start: edit it, then play."),
                           Note::Style::Hint};
    if (!atStart && frame.handles.back().drops) {
        frame.notes.push_back({tr("What you draw now drops into the run. Press E to keep it at the start."),
                               Note::Style::Hint});
    }
}

} // namespace timestep::sandbox
