#include "tests/support/random_scenes.h"

namespace timestep {

namespace {

// Lists in braces are worked out in order, so a seed gives the same scene under every compiler.

double anyOf(Dice& dice, std::initializer_list<double> values)
{
    return values.begin()[dice.below(values.size())];
}

int anyCount(Dice& dice, int least, int most)
{
    return least + static_cast<int>(dice.below(most - least + 1));
}

double anyMass(Dice& dice, double ratio)
{
    return portable::pow(ratio, dice.between(0, 1));
}

void addWall(Scene& scene, const Bounds& box, double friction)
{
    scene.add({.shapes = boxShape(box.x.size(), box.y.size()),
               .position = box.centre(),
               .friction = friction,
               .type = BodyType::Static});
}

void addRoom(RandomScene& made, double friction, double thickness = 1)
{
    const Bounds outside = roomInside.grown(thickness);
    addWall(made.scene, {outside.x, {outside.y.low, roomInside.y.low}}, friction);
    addWall(made.scene, {outside.x, {roomInside.y.high, outside.y.high}}, friction);
    addWall(made.scene, {{outside.x.low, roomInside.x.low}, roomInside.y}, friction);
    addWall(made.scene, {{roomInside.x.high, outside.x.high}, roomInside.y}, friction);
    made.isIndoors = true;
}

/// A disc, a box, a triangle, a dumbbell or an L, within 0.65 m of its centre.
std::vector<ShapeSpec> anyOutline(Dice& dice)
{
    const double size = dice.between(0.2, 0.6);
    switch (dice.below(5)) {
    case 0:
        return circleShape(size);
    case 1:
        return boxShape(1.6 * size, dice.between(0.1, 0.8));
    case 2:
        return {{.points = {heading(0) * size, heading(2) * size, heading(4.3) * size}}};
    case 3:
        return {{.radius = 0.2, .at = {-0.4, 0}}, {.size = {0.6, 0.1}}, {.radius = 0.2, .at = {0.4, 0}}};
    default:
        return {{.size = {0.8, 0.2}}, {.size = {0.2, 0.5}, .at = {0.3, 0.35}}};
    }
}

/// Returns the friction that they share.
double addThrown(RandomScene& made, Dice& dice, int count, double massRatio, double speed)
{
    const double friction = anyOf(dice, {0, 0, 0.3, 0.8});
    const double restitution = anyOf(dice, {0, 0.5, 0.9, 1});
    for (int i = 0; i < count; ++i) {
        const int row = i / 6;
        made.scene.add({.shapes = anyOutline(dice),
                        .position = {1.5 * (i % 6 - 2.5), 1 + 1.4 * row},
                        .angle = dice.between(0, 360),
                        .velocity = {dice.between(-speed, speed), dice.between(-speed, speed)},
                        .spin = dice.between(-5, 5),
                        .mass = anyMass(dice, massRatio),
                        .restitution = restitution,
                        .friction = friction});
    }
    made.keepsEnergy = friction == 0;
    return friction;
}

/// A plank from one point to another. Returns its number.
int addLink(Scene& scene, Vec2 from, Vec2 to, double mass = 1)
{
    return scene.add({.shapes = boxShape(0.8 * length(to - from), 0.05),
                      .position = (from + to) / 2,
                      .angle = angleOf(to - from) / degree,
                      .mass = mass});
}

/// Pins planks end to end through the points. Returns the last.
int addChain(Scene& scene, const std::vector<Vec2>& points, bool isHung)
{
    int last = theWorld;
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
        const int link = addLink(scene, points[i], points[i + 1]);
        if (i > 0 || isHung) {
            scene.pin(link, last, points[i]);
        }
        last = link;
    }
    return last;
}

RandomScene thrown(Dice& dice, double massRatio)
{
    RandomScene made;
    const int count = anyCount(dice, 1, 9);
    addRoom(made, addThrown(made, dice, count, massRatio, 5));
    return made;
}

RandomScene bullets(Dice& dice, double massRatio)
{
    RandomScene made;
    const int count = anyCount(dice, 1, 3);
    addRoom(made, addThrown(made, dice, count, massRatio, 150), 0.02);
    return made;
}

RandomScene pile(Dice& dice, double massRatio)
{
    RandomScene made;
    const int count = anyCount(dice, 20, 46);
    addRoom(made, addThrown(made, dice, count, std::min(massRatio, 30.0), 1));
    made.scene.impact.scale = 0.4;
    return made;
}

RandomScene movingRoom(Dice& dice, double massRatio)
{
    RandomScene made = thrown(dice, massRatio);
    made.frameVelocity = {dice.between(-4, 4), dice.between(-4, 4)};
    for (Shared<BodySpec>& body : made.scene.bodies) {
        body.edit([&](BodySpec& spec) {
            spec.velocity = spec.velocity + made.frameVelocity;
            spec.type = spec.type == BodyType::Static ? BodyType::Kinematic : spec.type;
        });
    }
    return made;
}

RandomScene turningDrum(Dice& dice, double massRatio)
{
    RandomScene made{.gravity = 0, .frameSpin = dice.between(-0.5, 0.5)};
    const int count = anyCount(dice, 1, 8);
    BodySpec drum{.spin = made.frameSpin,
                  .friction = addThrown(made, dice, count, massRatio, 8),
                  .type = BodyType::Kinematic};
    for (const double side : {-1, 1}) {
        drum.shapes.push_back({.size = {12, 1}, .at = {0, 5.5 * side}});
        drum.shapes.push_back({.size = {1, 10}, .at = {5.5 * side, 0}});
    }
    made.scene.add(drum);
    return made;
}

RandomScene weightOnAChain(Dice& dice, double massRatio)
{
    RandomScene made{.keepsEnergy = true};
    const Vec2 link = heading(anyOf(dice, {0, 0, 1, -pi / 2})) * 0.4;
    std::vector<Vec2> points(anyCount(dice, 2, 9), {0, 6});
    for (std::size_t i = 1; i < points.size(); ++i) {
        points[i] = points[i - 1] + link;
    }
    const int last = addChain(made.scene, points, true);
    const int weight = made.scene.add({.shapes = circleShape(0.15),
                                       .position = points.back() + link / 2,
                                       .mass = anyMass(dice, std::min(massRatio, 1e3))});
    made.scene.pin(weight, last, points.back());
    return made;
}

/// Straight, which is singular, or slack, or arched; and then a load is dropped on it.
RandomScene bridge(Dice& dice, double massRatio)
{
    RandomScene made;
    const int planks = anyCount(dice, 2, 12);
    const double sag = anyOf(dice, {0, 0, 1e-4, 0.3, 1.5, -0.5});
    std::vector<Vec2> points;
    for (int i = 0; i <= planks; ++i) {
        const double along = 2.0 * i / planks - 1;
        points.push_back({4 * along, 6 - sag * (1 - along * along)});
    }
    const int last = addChain(made.scene, points, true);
    made.scene.pin(last, theWorld, points.back());
    for (Shared<BodySpec>& plank : made.scene.bodies) {
        plank.edit([](BodySpec& spec) { spec.friction = 0.5; });
    }
    made.scene.add({.shapes = anyOutline(dice),
                    .position = {dice.between(-3, 3), 7.5},
                    .mass = anyMass(dice, std::min(massRatio, 100.0)),
                    .restitution = anyOf(dice, {0, 0.6}),
                    .friction = 0.5});
    addRoom(made, 0.5);
    return made;
}

/// A closed ring of planks, adrift or dropped.
RandomScene ring(Dice& dice, double /*massRatio*/)
{
    RandomScene made{.keepsEnergy = true};
    const int sides = anyCount(dice, 3, 9);
    std::vector<Vec2> points;
    for (int i = 0; i <= sides; ++i) {
        points.push_back(Vec2{0, 4} + heading(2 * pi * (i % sides) / sides + 0.3) * 1.5);
    }
    const int last = addChain(made.scene, points, false);
    made.scene.pin(last, 0, points[0]);
    for (Shared<BodySpec>& body : made.scene.bodies) {
        body.edit([&](BodySpec& spec) { spec.velocity = {dice.between(-3, 3), dice.between(-3, 3)}; });
    }
    made.isAdrift = dice.below(2) == 0;
    if (made.isAdrift) {
        made.gravity = 0;
    } else {
        addRoom(made, 0);
    }
    return made;
}

/// A bar that swings on parallel cranks, perhaps through the singular position in which all lie flat. Any
/// past the second are redundant, and so is a pin that is there twice.
RandomScene linkage(Dice& dice, double massRatio)
{
    RandomScene made{.keepsEnergy = true};
    const int cranks = anyCount(dice, 2, 4);
    const Vec2 crank = heading(dice.between(-1.4, 1.4));
    const int bar = addLink(made.scene, Vec2{0, 6} + crank, Vec2{1.5 * (cranks - 1), 6} + crank,
                            anyMass(dice, std::min(massRatio, 1e3)));
    for (int i = 0; i < cranks; ++i) {
        const Vec2 hook{1.5 * i, 6};
        made.scene.pin(addChain(made.scene, {hook, hook + crank}, true), bar, hook + crank);
    }
    const JointSpec repeated = made.scene.joints.front();
    made.scene.joints.push_back(repeated);
    return made;
}

/// A joint of this kind between two bodies, or a body and the point `hook`.
JointSpec anyJoint(Dice& dice, JointKind kind, const Scene& scene, int a, int b, Vec2 hook)
{
    const Vec2 onA = scene.bodies[a]->position + Vec2{anyOf(dice, {0, 0.15}), 0};
    const Vec2 onB = b == theWorld ? hook : scene.bodies[b]->position;
    JointSpec joint{a, b, {(onA + onB) / 2}, kind};
    if (kind == JointKind::Rod || kind == JointKind::Rope) {
        joint.points = {onA, onB};
    } else if (kind == JointKind::Slider) {
        joint.points = {};
        joint.direction = heading(dice.between(0, pi));
    }
    if (kind == JointKind::Rope) {
        joint.length = pathLength(joint.points) + anyOf(dice, {0, 0, 0.5});
    }
    if (kind == JointKind::Slider || (kind == JointKind::Pin && dice.below(2) == 0)) {
        const double unit = kind == JointKind::Pin ? 60 : 0.6;
        joint.limits = {-unit * anyOf(dice, {0, 0.4, 1}), unit * anyOf(dice, {0, 0.4, 1})};
    }
    return joint;
}

/// Bodies that are thrown about, each tied to an earlier one by any kind of joint.
RandomScene jointed(Dice& dice, double massRatio)
{
    RandomScene made;
    const int count = anyCount(dice, 2, 6);
    const double friction = addThrown(made, dice, count, std::min(massRatio, 30.0), 3);
    made.isAdrift = dice.below(3) == 0;
    for (int body = !made.isAdrift && dice.below(2) == 0 ? 0 : 1; body < count; ++body) {
        const auto kind = static_cast<JointKind>(dice.below(jointKindNames.size()));
        made.scene.joints.push_back(anyJoint(dice, kind, made.scene, body, body - 1, {-3, 2.5}));
    }
    if (made.isAdrift) {
        made.gravity = 0;
    } else {
        addRoom(made, friction);
    }
    return made;
}

/// Weights that swing on ropes over pulleys, until one of each pair is drawn up to its own.
RandomScene pulleys(Dice& dice, double massRatio)
{
    RandomScene made;
    const double friction = addThrown(made, dice, 2 * anyCount(dice, 1, 3), std::min(massRatio, 30.0), 2);
    for (int a = 0; a < std::ssize(made.scene.bodies); a += 2) {
        for (const int body : {a, a + 1}) {
            made.scene.bodies[body].edit([](BodySpec& spec) { spec.position.y = 5; });
        }
        JointSpec rope = anyJoint(dice, JointKind::Rope, made.scene, a, a + 1, {});
        const double slack = *rope.length - pathLength(rope.points);
        const Vec2 up{dice.between(-0.3, 0.3), dice.between(1.5, 6)};
        rope.points.insert(rope.points.begin() + 1, {rope.points[0] + up, rope.points[1] + up});
        rope.length = pathLength(rope.points) + slack;
        made.scene.joints.push_back(rope);
    }
    addRoom(made, friction);
    return made;
}

/// An arm of pins and sliders, whose motors are too weak for their loads, or ample.
RandomScene motors(Dice& dice, double massRatio)
{
    RandomScene made{.keepsEnergy = true};
    for (int body = 0, count = anyCount(dice, 1, 3); body < count; ++body) {
        made.scene.add({.shapes = anyOutline(dice),
                        .position = {1.5 * body, 20},
                        .mass = anyMass(dice, std::min(massRatio, 10.0))});
        JointSpec joint = anyJoint(dice, dice.below(3) == 0 ? JointKind::Slider : JointKind::Pin, made.scene,
                                   body, body - 1, {-1, 20});
        joint.motor = MotorSpec{{anyOf(dice, {-3, 0, 1, 4}), anyOf(dice, {2, 30, 500})}};
        made.scene.joints.push_back(joint);
    }
    return made;
}

RandomScene stack(Dice& dice, double massRatio)
{
    RandomScene made{.isAtRest = true};
    for (int i = 0, count = anyCount(dice, 2, 8); i < count; ++i) {
        made.scene.add({.shapes = boxShape(1, 0.6),
                        .position = {dice.between(-0.1, 0.1), 0.3 + 0.6 * i},
                        .mass = anyMass(dice, massRatio),
                        .friction = 0.6});
    }
    addRoom(made, 0.6);
    return made;
}

/// Boxes that hang from each other by their corners, on springs from soft to very stiff.
RandomScene springs(Dice& dice, double massRatio)
{
    const double damping = anyOf(dice, {0, 0, 2, 50});
    RandomScene made{.keepsEnergy = damping == 0};
    for (int i = 0, count = anyCount(dice, 1, 4); i < count; ++i) {
        const Vec2 place{0.9 * (i + 1), 10};
        const int body = made.scene.add({.shapes = boxShape(0.3, 0.2),
                                         .position = place,
                                         .mass = anyMass(dice, std::min(massRatio, 30.0)),
                                         .restitution = 1});
        made.scene.springs.push_back({body, body - 1, place + Vec2{-0.1, 0.1}, place + Vec2{-0.8, 0.1},
                                      anyOf(dice, {0.7, 0.7, 0.69}), 100 * anyMass(dice, 1e3), damping});
    }
    return made;
}

/// Something lands without friction on flush tiles, which are bodies of their own or the parts of one.
RandomScene tiles(Dice& dice, double /*massRatio*/)
{
    RandomScene made{.coasts = true};
    const double width = dice.between(0.3, 2);
    const double radius = dice.between(0.1, 0.5);
    made.scene.add({.shapes = dice.below(2) == 0 ? circleShape(radius) : boxShape(2 * radius, 2 * radius),
                    .position = {0, radius + anyOf(dice, {0, 0.01, 1})},
                    .velocity = {dice.between(1, 10), 0},
                    .restitution = anyOf(dice, {0, 0.5})});
    const bool isOneBody = dice.below(2) == 0;
    BodySpec floor{.position = {0, -0.5}, .type = BodyType::Static};
    for (int i = -static_cast<int>(50 / width); i * width <= 50; ++i) {
        if (isOneBody) {
            floor.shapes.push_back({.size = {width, 1}, .at = {i * width, 0}});
        } else {
            addWall(made.scene, {{i * width, (i + 1) * width}, {-1, 0}}, 0);
        }
    }
    if (isOneBody) {
        made.scene.add(floor);
    }
    return made;
}

} // namespace

const std::vector<SceneFamily>& sceneFamilies()
{
    static const std::vector<SceneFamily> all{
        {"thrown", thrown},    {"bullets", bullets},      {"pile", pile},       {"moving-room", movingRoom},
        {"drum", turningDrum}, {"chain", weightOnAChain}, {"bridge", bridge},   {"ring", ring},
        {"linkage", linkage},  {"stack", stack},          {"springs", springs}, {"tiles", tiles},
        {"jointed", jointed},  {"pulleys", pulleys},      {"motors", motors}};
    return all;
}

} // namespace timestep
