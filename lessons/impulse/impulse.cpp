#include "lessons/common/drawing.h"
#include "lessons/common/parameters.h"
#include "lessons/impulse/working.h"
#include "lessons/rigid/rigid_model.h"
#include "lessons/rigid/rigid_parameters.h"
#include "lessons/rigid/rigid_picture.h"

namespace timestep::impulse {

namespace {

const std::vector<SignalSpec>& bodySignals()
{
    static const std::vector<SignalSpec> specs = signalsOfBodies({"a", "b"});
    return specs;
}

BodySpec bodyOf(const Parameters& p, const std::string& name, Vec2 position)
{
    const std::string& shape = p.choice("shape_" + name);
    return {.name = name,
            .shapes = shape == "ball"  ? circleShape(0.5)
                      : shape == "box" ? boxShape(1, 1)
                      : shape == "rod" ? boxShape(0.2, 3)
                                       : boxShape(0.6, 5),
            .position = position,
            .angle = p.number("angle_" + name),
            .velocity = {p.number("speed_" + name), 0},
            .spin = p.number("spin_" + name),
            .mass = p.number("mass_" + name),
            .restitution = p.number("restitution"),
            .friction = p.number("friction"),
            .type = shape == "wall" ? BodyType::Static : BodyType::Dynamic};
}

Scene sceneOf(const Parameters& p)
{
    return {.bodies = {bodyOf(p, "a", {-3, p.number("offset")}), bodyOf(p, "b", {})},
            .stage = Bounds{{-4.2, 4.2}, {-2.2, 2.2}}};
}

class Impulse : public RigidModel {
public:
    explicit Impulse(const Parameters& p) : RigidModel(sceneOf(p), p, bodySignals()) { keepInstants(); }

    void draw(Frame& frame) const override
    {
        const Instant* hit = instant() != nullptr && !instant()->rounds.empty() ? instant() : nullptr;
        const int phase = hit != nullptr ? std::min(frame.phase, workingPhases) : 0;
        std::vector<Motion> motion = phase == 0  ? world().motion
                                     : phase < 5 ? hit->before
                                                 : hit->rounds[0].after;
        const bool ridesAlong = frame.looks.isOn("centre_frame") && world().bodies()[1].isDynamic();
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
            const Vec2 middle = phase > 0 ? hit->rounds[0].blows[0].point : centre.x;
            frame.stage = {{middle.x + stage().x.low, middle.x + stage().x.high},
                           {middle.y + stage().y.low, middle.y + stage().y.high}};
        }
        drawNames(frame, world(), motion);
        if (phase > 0) {
            drawWorking(frame, *hit, phase);
        } else if (world().bodies()[1].isDynamic()) {
            frame.add(Disc{Role::Ink, centre.x, 0.06});
            frame.add(Caption{Role::Guide, {centre.x.x, frame.stage.y.low}, tr("centre of mass"), {0, 1}});
            frame.add(Path{Role::Guide, {centre.x, {centre.x.x, frame.stage.y.low + 0.5}}});
        }
        frame.phaseCount = hit != nullptr ? workingPhases : 0;
        frame.phasesOf = tr("the hit");
        frame.phasesAt = hit != nullptr ? std::optional(hit->t) : std::nullopt;
        frame.board = board(hit, phase, ridesAlong);
    }

private:
    std::vector<Note> board(const Instant* hit, int phase, bool ridesAlong) const
    {
        const auto seen = [&](std::vector<Motion>& motion) {
            for (const Vec2 drift = ridesAlong ? centreOfMass(motion).v : Vec2{}; Motion & body : motion) {
                body.v = body.v - drift;
            }
        };
        World now = world();
        seen(now.motion);
        std::vector<Note> notes{{tr("No hit yet"), Note::Style::Strong},
                                {tr("momentum  {}", quantity(now.totals().momentum.x, "kg·m/s", 4))},
                                {tr("kinetic energy  {}", quantity(now.totals().kinetic, "J", 4))},
                                {}};
        if (hit != nullptr) {
            Instant own = *hit;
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
        const double share = world().bodies()[1].mass / (world().bodies()[0].mass + world().bodies()[1].mass);
        return {.x = motion[0].x + (motion[1].x - motion[0].x) * share,
                .v = motion[0].v + (motion[1].v - motion[0].v) * share};
    }
};

std::vector<ParameterSpec> impulseParameters()
{
    std::vector<ParameterSpec> specs{restitutionParameter(1)};
    for (const std::string name : {"a", "b"}) {
        const auto moves = [name](const Parameters& p) { return p.choice("shape_" + name) != "wall"; };
        std::vector<Choice> shapes{
            {"ball", tr("Ball")}, {"box", tr("Box")}, {"rod", tr("Rod")}, {"wall", tr("Immovable wall")}};
        shapes.resize(name == "a" ? 3 : 4);
        specs.insert(specs.end(),
                     {numberParameter("mass_" + name, tr("Mass of {}", name), "kg", 1, {0.1, 10}, {1e-6, 1e9},
                                      tr("The same impulse changes a larger mass's velocity less."))
                          .atStart()
                          .onlyIf(moves),
                      numberParameter("speed_" + name, tr("Velocity of {}", name), "m/s", name == "a" ? 2 : 0,
                                      {-5, 5}, {-1e6, 1e6}, tr("Along x, at the start."))
                          .atStart()
                          .onlyIf(moves),
                      choiceParameter("shape_" + name, tr("Shape of {}", name), shapes,
                                      tr("It sets where they touch, and how easily it spins."))
                          .atStart(),
                      numberParameter("spin_" + name, tr("Spin of {}", name), "rad/s", 0, {-15, 15},
                                      {-1e4, 1e4}, tr("Anticlockwise, at the start."))
                          .atStart()
                          .underMore()
                          .onlyIf(moves),
                      numberParameter("angle_" + name, tr("Angle of {}", name), "°", 0, {-90, 90},
                                      {-360, 360}, tr("How far it is turned at the start."))
                          .atStart()
                          .underMore()});
    }
    specs.insert(specs.end(), {numberParameter("offset", tr("Aim off centre"), "m", 0, {-1.5, 1.5},
                                               {-1e3, 1e3}, tr("0 is head on, and more is glancing."))
                                   .atStart(),
                               frictionParameter(0),
                               switchParameter("centre_frame", tr("Ride with the centre of mass"), false,
                                               tr("From there, the total momentum is zero."))
                                   .forLooks(),
                               pushParameter(), timeStepParameter(1.0 / 60).underMore()});
    return specs;
}

} // namespace

LessonSpec lesson()
{
    const View view{.graphs = {{{"a.vx", "b.vx"}}, {{"momentum_x"}}, {{"kinetic"}}},
                    .layers = {Layer::Velocity, Layer::PauseAtHits},
                    .split = false,
                    .span = 3,
                    .pause = 3};
    View spinning = view;
    spinning.graphs[1] = {{"a.spin", "b.spin"}};
    return {
        .key = "impulse",
        .title = tr("Impulse"),
        .group = tr("Collisions"),
        .summary = tr("One hit, with every number filled in. What is kept, and what is lost?"),
        .parameters = impulseParameters(),
        .signalSpecs = afterSceneSignals(bodySignals()),
        .presets = {{"equal", tr("Equal masses")},
                    {"unequal", tr("Unequal masses"), {{"mass_b", 3.0}}},
                    {"inelastic", tr("A restitution of 0.5"), {{"restitution", 0.5}, {"speed_b", -2.0}}},
                    {"wall", tr("An immovable wall"), {{"shape_b", "wall"}}},
                    {"glancing", tr("A glancing hit"), {{"offset", 0.5}}},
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
        .phasePlot = {{"b.vx"}, "a.vx"},
        .handles = {"grab"},
        .tracesDrags = true,
        .keys = pushKeys(tr("push a")),
        .lacks = {Layer::Exact, Layer::Acceleration},
        .trail = {"a.x", "a.y"},
        .sceneShare = 0.58,
        .create = [](const Parameters& p) { return Impulse(p); },
    };
}

} // namespace timestep::impulse
