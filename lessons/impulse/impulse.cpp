#include "lessons/common/drawing.h"
#include "lessons/common/parameters.h"
#include "lessons/impulse/working.h"
#include "lessons/rigid/rigid_model.h"
#include "lessons/rigid/rigid_picture.h"
#include "lessons/rigid/rigid_settings.h"

namespace timestep::impulse {

namespace {

const std::vector<SignalSpec>& partSignals()
{
    static const std::vector<SignalSpec> specs = signalsOfBodies({"a", "b"});
    return specs;
}

struct Settings : RigidSettings {
    double massA, massB, speedA, speedB, spinA, spinB, angleA, angleB, offset;
    std::string shapeA, shapeB;
    bool centreFrame;

    static Bindings<Settings> ofBody(const std::string& name)
    {
        const bool isA = name == "a";
        const auto moves = [isA](const Settings& p) { return isA || p.shapeB != "wall"; };
        std::vector<Choice> shapes{
            {"ball", tr("Ball")}, {"box", tr("Box")}, {"rod", tr("Rod")}, {"wall", tr("Immovable wall")}};
        shapes.resize(isA ? 3 : 4);
        return {
            {isA ? &Settings::massA : &Settings::massB,
             numberParameter("mass_" + name, tr("Mass of {}", name), "kg", 1, {0.1, 10}, {1e-6, 1e9},
                             tr("The same impulse changes a larger mass's velocity less."))
                 .atStart()
                 .onlyIf(moves)},
            {isA ? &Settings::speedA : &Settings::speedB,
             numberParameter("speed_" + name, tr("Velocity of {}", name), "m/s", isA ? 2 : 0, {-5, 5},
                             {-1e6, 1e6}, tr("Along x, at the start."))
                 .atStart()
                 .onlyIf(moves)},
            {isA ? &Settings::shapeA : &Settings::shapeB,
             choiceParameter("shape_" + name, tr("Shape of {}", name), shapes,
                             tr("It sets where they touch, and how easily it spins."))
                 .atStart()},
            {isA ? &Settings::spinA : &Settings::spinB,
             numberParameter("spin_" + name, tr("Spin of {}", name), "rad/s", 0, {-15, 15}, {-1e4, 1e4},
                             tr("Anticlockwise, at the start."))
                 .atStart()
                 .underMore()
                 .onlyIf(moves)},
            {isA ? &Settings::angleA : &Settings::angleB,
             numberParameter("angle_" + name, tr("Angle of {}", name), "°", 0, {-90, 90}, {-360, 360},
                             tr("How far it is turned at the start."))
                 .atStart()
                 .underMore()},
        };
    }

    static Bindings<Settings> parameters()
    {
        Bindings<Settings> all{{&Settings::restitution, restitutionParameter(1)}};
        all.append(ofBody("a"));
        all.append(ofBody("b"));
        all.append({
            {&Settings::offset, numberParameter("offset", tr("Aim off centre"), "m", 0, {-1.5, 1.5},
                                                {-1e3, 1e3}, tr("0 is head on, and more is glancing."))
                                    .atStart()},
            {&Settings::friction, frictionParameter(0)},
            {&Settings::centreFrame, switchParameter("centre_frame", tr("Ride with the centre of mass"),
                                                     false, tr("From there, the total momentum is zero."))
                                         .forLooks()},
            {&Settings::push, pushParameter()},
            {&Settings::dt, timeStepParameter(1.0 / 60).underMore()},
        });
        return all;
    }
};

Scene sceneOf(const Settings& p)
{
    const auto body = [&](const char* name, const std::string& shape, Vec2 position, double angle,
                          double speed, double spin, double mass) {
        const auto shapes = shape == "ball"  ? circleShape(0.5)
                            : shape == "box" ? boxShape(1, 1)
                            : shape == "rod" ? boxShape(0.2, 3)
                                             : boxShape(0.6, 5);
        return BodySpec{
            name, shapes, position,      angle,      {speed, 0},
            spin, mass,   p.restitution, p.friction, shape == "wall" ? BodyType::Static : BodyType::Dynamic};
    };
    return {.bodies = {body("a", p.shapeA, {-3, p.offset}, p.angleA, p.speedA, p.spinA, p.massA),
                       body("b", p.shapeB, {}, p.angleB, p.speedB, p.spinB, p.massB)},
            .stage = Bounds{{-4.2, 4.2}, {-2.2, 2.2}}};
}

class Impulse : public RigidModel {
public:
    explicit Impulse(const Settings& p) : RigidModel(sceneOf(p), p, partSignals(), {.keepsInstants = true}) {}

    void set(const Settings& p) { RigidModel::set(p); }

    void draw(const Viewing& viewing, Frame& frame) const override
    {
        const Settings looks = viewing.looks;
        const Instant* impact = instant() != nullptr && !instant()->rounds.empty() ? instant() : nullptr;
        const int phase = impact != nullptr ? std::min(viewing.phase, workingPhases) : 0;
        std::vector<Motion> motion = phase == 0  ? world().state().motion
                                     : phase < 5 ? impact->before
                                                 : impact->rounds[0].after;
        const bool ridesAlong = looks.centreFrame && world().state().bodies()[1].isDynamic();
        const Motion centre = centreOfMass(motion);
        if (phase == 0 && !ridesAlong) {
            drawPresent(frame);
            drawForcesOn(frame, 0);
        } else {
            for (Motion& body : motion) {
                body.v = ridesAlong ? body.v - centre.v : body.v;
            }
            frame.stage = stage();
            drawWorld(frame, world(), motion);
        }
        if (ridesAlong || phase > 0) {
            const Vec2 middle =
                phase > 0 ? Vec2{impact->rounds[0].collisions[0].point.x, (motion[0].x.y + motion[1].x.y) / 2}
                          : centre.x;
            frame.stage = {{middle.x + stage().x.low, middle.x + stage().x.high},
                           {middle.y + stage().y.low, middle.y + stage().y.high}};
        }
        drawNames(frame, world(), motion);
        if (phase > 0) {
            drawWorking(frame, *impact, phase);
        } else if (world().state().bodies()[1].isDynamic()) {
            frame.add(Disc{Role::Ink, centre.x, 0.06});
            frame.add(Caption{Role::Guide, {centre.x.x, frame.stage.y.low}, tr("centre of mass"), {0, 1}});
            frame.add(Path{Role::Guide, {centre.x, {centre.x.x, frame.stage.y.low + 0.5}}});
        }
        frame.phaseCount = impact != nullptr ? workingPhases : 0;
        frame.phasesOf = tr("the impact");
        frame.phasesAt = impact != nullptr ? std::optional(impact->t) : std::nullopt;
        frame.secretFrom = phase > 0 && phase < 5 ? frame.phasesAt : std::nullopt;
        frame.board = board(impact, phase, ridesAlong);
    }

private:
    std::vector<Note> board(const Instant* impact, int phase, bool ridesAlong) const
    {
        const auto seen = [&](std::vector<Motion>& motion) {
            for (const Vec2 drift = ridesAlong ? centreOfMass(motion).v : Vec2{}; Motion & body : motion) {
                body.v = body.v - drift;
            }
        };
        std::vector<Motion> now = world().state().motion;
        seen(now);
        const Totals sums = totalsOf(world().state(), now);
        std::vector<Note> notes{{tr("No impact yet"), Note::Style::Strong},
                                {tr("momentum  {}", quantity(sums.momentum.x, "kg·m/s", 4))},
                                {tr("kinetic energy  {}", quantity(sums.kinetic, "J", 4))},
                                {}};
        if (impact != nullptr) {
            Instant own = *impact;
            seen(own.before);
            for (Instant::Round& round : own.rounds) {
                seen(round.after);
            }
            notes = working(world(), own, phase);
        }
        if (ridesAlong) {
            notes.push_back({tr("As seen from the centre of mass. The graphs stay as the room sees them."),
                             Note::Style::Muted});
        }
        return notes;
    }

    Motion centreOfMass(const std::vector<Motion>& motion) const
    {
        const double share = world().state().bodies()[1].mass /
                             (world().state().bodies()[0].mass + world().state().bodies()[1].mass);
        return {.x = motion[0].x + (motion[1].x - motion[0].x) * share,
                .v = motion[0].v + (motion[1].v - motion[0].v) * share};
    }
};

} // namespace

LessonSpec lesson()
{
    const View view{.graphs = {{{"a.vx", "b.vx"}}, {{"momentum_x"}}, {{"kinetic"}}},
                    .layers = {Layer::Velocity, Layer::PauseAtImpacts},
                    .split = false,
                    .span = 3,
                    .pause = 3};
    View spinning = view;
    spinning.graphs[1] = {{"a.spin", "b.spin"}};
    return {
        .key = "impulse",
        .title = tr("Impulse"),
        .group = tr("Collisions"),
        .summary = tr("One impact, with every number filled in. What is kept, and what is lost?"),
        .parameters = specsOf(Settings::parameters()),
        .signalSpecs = afterSceneSignals(partSignals()),
        .presets = {{"equal", tr("Equal masses")},
                    {"unequal", tr("Unequal masses"), {{"mass_b", 3.0}}},
                    {"inelastic", tr("A restitution of 0.5"), {{"restitution", 0.5}, {"speed_b", -2.0}}},
                    {"wall", tr("An immovable wall"), {{"shape_b", "wall"}}},
                    {"glancing", tr("A glancing impact"), {{"offset", 0.5}}},
                    {"spin",
                     tr("Spin: off the centre of a rod"),
                     {{"shape_b", "rod"}, {"mass_b", 2.0}, {"offset", 1.0}},
                     {},
                     spinning},
                    {"friction",
                     tr("Friction: a spinning ball at a wall"),
                     {{"shape_b", "wall"}, {"spin_a", 6.0}, {"friction", 0.4}},
                     {},
                     spinning}},
        .view = view,
        .create = [](const Settings& p) { return Impulse(p); },
        .display = {.layers = {Layer::Velocity, Layer::Force, Layer::Energy, Layer::Dots, Layer::Events},
                    .phasePlot = {{"b.vx"}, "a.vx"},
                    .trail = {"a.x", "a.y"}},
        .interaction = {.handles = {{"grab"}}, .tracesDrags = true, .keys = pushKeys(tr("push a"))},
    };
}

} // namespace timestep::impulse
