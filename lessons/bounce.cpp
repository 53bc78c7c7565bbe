#include "lessons/common/parameters.h"
#include "lessons/rigid/rigid_model.h"
#include "lessons/rigid/rigid_picture.h"
#include "lessons/rigid/rigid_settings.h"

namespace timestep::bounce {

namespace {

const std::vector<SignalSpec>& partSignals()
{
    static const std::vector<SignalSpec> specs = signalsOfBodies({"dropped", "fired"});
    return specs;
}

struct Settings : RigidSettings {
    double zoneScale, speed, angle, height;
    std::string zone;

    static Bindings<Settings> parameters()
    {
        Bindings<Settings> all{{&Settings::restitution, restitutionParameter(0.8)}};
        all[0].spec.restarts = false;
        all.append(RigidSettings::parameters());
        all.append({
            {&Settings::zone,
             choiceParameter("zone", tr("Zone"),
                             {{"none", tr("None")}, {"clay", tr("Clay")}, {"flypaper", tr("Flypaper")}},
                             tr("A patch of floor with rules of its own, which beat those above."))
                 .atStart()},
            {&Settings::zoneScale,
             numberParameter("zone_scale", tr("Clay's bounce scale"), "", 0.1, {0, 1}, {0, 1e6},
                             tr("Multiplies the restitution of impacts in the zone."))
                 .atStart()
                 .onlyIf([](const Settings& p) { return p.zone == "clay"; })},
            {&Settings::speed, numberParameter("speed", tr("Fired at"), "m/s", 0.9, {0, 30}, {0, 1e6},
                                               tr("The second ball's speed at the start."))
                                   .atStart()},
            {&Settings::angle, numberParameter("angle", tr("Fired toward"), "°", 0, {-90, 90}, {-360, 360},
                                               tr("Anticlockwise from +x."))
                                   .atStart()
                                   .underMore()},
            {&Settings::height, numberParameter("height", tr("Height"), "m", 2, {0, 5}, {0, 1e6},
                                                tr("The gap under both balls at the start."))
                                    .atStart()
                                    .underMore()},
            {&Settings::friction, frictionParameter(0).underMore()},
            {&Settings::gravity, gravityParameter().underMore()},
            {&Settings::dt, timeStepParameter(1.0 / 120).underMore()},
        });
        return all;
    }
};

/// Two like balls over a floor. The fired one lands in the zone.
Scene sceneOf(const Settings& p)
{
    constexpr double radius = 0.2;
    const double height = p.height;
    Scene scene{.stage = Bounds{{-1.5, 6.5}, {-0.7, std::max(3.0, 1.25 * height + 2 * radius)}}};
    BodySpec ball{.name = "dropped",
                  .shapes = circleShape(radius),
                  .position = {-0.7, height + radius},
                  .restitution = p.restitution,
                  .friction = p.friction};
    scene.add(ball);
    ball.name = "fired";
    ball.position.x = 0.3;
    ball.velocity = headingInDegrees(p.angle) * p.speed;
    scene.add(ball);
    scene.add({.name = "floor",
               .shapes = boxShape(2e4, 1),
               .position = {0, -0.5},
               .friction = p.friction,
               .type = BodyType::Static});
    if (const std::string& zone = p.zone; zone != "none") {
        scene.zones.push_back(
            {{{2, 4.5}, {-0.12, 0.12}},
             zone == "flypaper" ? ImpactRules{.stick = true} : ImpactRules{.scale = p.zoneScale}});
    }
    return scene;
}

class Bounce : public RigidModel {
public:
    explicit Bounce(const Settings& p) : RigidModel(sceneOf(p), p, partSignals(), {.restitution = 0}) {}

    void set(const Settings& p) { RigidModel::set(p); }

    void draw(const Viewing& /*viewing*/, Frame& frame) const override
    {
        drawPresent(frame);
        drawNames(frame, world(), world().state().motion);
        drawForcesOn(frame, 0);
    }
};

} // namespace

LessonSpec lesson()
{
    const View view{.graphs = {{{"dropped.y"}}, {{"dropped.vy"}}, {{"energy"}}},
                    .layers = {Layer::Events, Layer::Trail},
                    .split = false,
                    .span = 6};
    View both = view;
    both.graphs = {{{"fired.y", "dropped.y"}}, {{"fired.vy", "dropped.vy"}}, {{"energy"}}};
    both.span = 4;
    return {
        .key = "bounce",
        .title = tr("Bounce"),
        .group = tr("Collisions"),
        .summary = tr("Games bend the rules of a bounce. Which rule makes clay, or flypaper?"),
        .parameters = specsOf(Settings::parameters()),
        .signalSpecs = afterSceneSignals(partSignals()),
        .presets = {{"rubber", tr("Rubber balls")},
                    {"settling", tr("Settling by a threshold"), {}, lanesOf("threshold", {0.0, 2.0})},
                    {"splat",
                     tr("Rubber that splats when shot"),
                     {{"falloff_factor", 0.1}, {"falloff_from", 7.0}, {"speed", 25.0}, {"angle", -85.0}},
                     {},
                     both},
                    {"clay", tr("Clay"), {{"zone", "clay"}, {"friction", 0.3}, {"speed", 1.8}}, {}, both},
                    {"flypaper", tr("Flypaper"), {{"zone", "flypaper"}, {"speed", 1.8}}, {}, both}},
        .view = view,
        .create = [](const Settings& p) { return Bounce(p); },
        .display = {.layers = {Layer::Velocity, Layer::Force, Layer::Energy, Layer::Dots, Layer::Events},
                    .phasePlot = {{"dropped.vy"}, "dropped.y"},
                    .trail = {"fired.x", "fired.y"}},
        .interaction = {.handles = {{"grab"}}, .tracesDrags = true},
    };
}

} // namespace timestep::bounce
