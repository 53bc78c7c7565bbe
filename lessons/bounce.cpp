#include "lessons/common/parameters.h"
#include "lessons/rigid/rigid_model.h"
#include "lessons/rigid/rigid_parameters.h"
#include "lessons/rigid/rigid_picture.h"

namespace timestep::bounce {

namespace {

const std::vector<SignalSpec>& bodySignals()
{
    static const std::vector<SignalSpec> specs = signalsOfBodies({"dropped", "fired"});
    return specs;
}

/// Two like balls over a floor. The fired one lands in the zone.
Scene sceneOf(const Parameters& p)
{
    constexpr double radius = 0.2;
    const double height = p.number("height");
    Scene scene{.stage = Bounds{{-1.5, 6.5}, {-0.7, std::max(3.0, 1.25 * height + 2 * radius)}}};
    BodySpec ball{.name = "dropped",
                  .shapes = circleShape(radius),
                  .position = {-0.7, height + radius},
                  .restitution = p.number("restitution"),
                  .friction = p.number("friction")};
    scene.add(ball);
    ball.name = "fired";
    ball.position.x = 0.3;
    ball.velocity = headingInDegrees(p.number("angle")) * p.number("speed");
    scene.add(ball);
    scene.add({.name = "floor",
               .shapes = boxShape(2e4, 1),
               .position = {0, -0.5},
               .friction = p.number("friction"),
               .type = BodyType::Static});
    if (const std::string& zone = p.choice("zone"); zone != "none") {
        scene.zones.push_back(
            {{{2, 4.5}, {-0.12, 0.12}},
             zone == "flypaper" ? ImpactRules{.stick = true} : ImpactRules{.scale = p.number("zone_scale")}});
    }
    return scene;
}

class Bounce : public RigidModel {
public:
    explicit Bounce(const Parameters& p) : RigidModel(sceneOf(p), p, bodySignals()) { followRestitution(p); }

    void draw(Frame& frame) const override
    {
        drawPresent(frame);
        drawNames(frame, world(), world().motion);
        drawForcesOn(frame, 0);
    }
};

std::vector<ParameterSpec> bounceParameters()
{
    std::vector<ParameterSpec> specs{restitutionParameter(0.8)};
    specs[0].restarts = false;
    std::ranges::copy(impactParameters(), std::back_inserter(specs));
    specs.insert(specs.end(),
                 {choiceParameter("zone", tr("Zone"),
                                  {{"none", tr("None")}, {"clay", tr("Clay")}, {"flypaper", tr("Flypaper")}},
                                  tr("A patch of floor with rules of its own, which beat those above."))
                      .atStart(),
                  numberParameter("zone_scale", tr("Clay's bounce scale"), "", 0.1, {0, 1}, {0, 1e6},
                                  tr("Multiplies the restitution of hits in the zone."))
                      .atStart()
                      .onlyIf([](const Parameters& p) { return p.choice("zone") == "clay"; }),
                  numberParameter("speed", tr("Fired at"), "m/s", 0.9, {0, 30}, {0, 1e6},
                                  tr("The second ball's speed at the start."))
                      .atStart(),
                  numberParameter("angle", tr("Fired toward"), "°", 0, {-90, 90}, {-360, 360},
                                  tr("Anticlockwise from +x."))
                      .atStart()
                      .underMore(),
                  numberParameter("height", tr("Height"), "m", 2, {0, 5}, {0, 1e6},
                                  tr("The gap under both balls at the start."))
                      .atStart()
                      .underMore(),
                  frictionParameter(0).underMore(), gravityParameter().underMore(),
                  timeStepParameter(1.0 / 120).underMore()});
    return specs;
}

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
        .parameters = bounceParameters(),
        .signalSpecs = afterSceneSignals(bodySignals()),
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
        .phasePlot = {{"dropped.vy"}, "dropped.y"},
        .handles = {"grab"},
        .tracesDrags = true,
        .lacks = {Layer::Exact, Layer::Acceleration},
        .trail = {"fired.x", "fired.y"},
        .sceneShare = 0.5,
        .create = [](const Parameters& p) { return Bounce(p); },
    };
}

} // namespace timestep::bounce
