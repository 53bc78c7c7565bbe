#include "lessons/common/parameters.h"
#include "lessons/jelly/model.h"
#include "workbench/lesson/lesson_spec.h"

namespace timestep::jelly {

Bindings<Settings> Settings::parameters()
{
    const auto isBall = [](const Settings& p) { return p.shape == "ball"; };
    ParameterSpec dt = timeStepParameter(0.001);
    dt.slider = {0.0002, 0.05};
    return {
        {&Settings::shape,
         choiceParameter("shape", tr("Shape"),
                         {{"block", tr("Block")}, {"wheel", tr("Wheel")}, {"ball", tr("Ball of gas")}},
                         tr("What the masses and springs are built into."))
             .atStart()},
        {&Settings::bracing,
         switchParameter("bracing", tr("Diagonal braces"), true,
                         tr("A square can fold flat with no side changing length. A triangle cannot."))
             .atStart()
             .onlyIf(std::not_fn(isBall))},
        {&Settings::pressure,
         numberParameter("pressure", tr("Pressure"), "N/m", 60, {0, 200}, {0, 1e6},
                         tr("The gas's push on each metre of skin, at the ball's own area."))
             .onlyIf(isBall)},
        {&Settings::stiffness, numberParameter("stiffness", tr("Stiffness"), "N/m", 300, {10, 3000}, {0, 1e9},
                                               tr("Of each spring."))},
        {&Settings::damping, numberParameter("damping", tr("Damping"), "N·s/m", 0.6, {0, 2}, {0, 1e6},
                                             tr("Of each spring, along its length."))},
        {&Settings::lid, numberParameter("lid", tr("Lid's height"), "m", 3, {0.2, 3}, {1e-3, 1e6},
                                         tr("Lower it to squash the body against the floor."))},
        {&Settings::height, numberParameter("height", tr("Dropped from"), "m", 1, {0, 1.5}, {0, 1e4},
                                            tr("The gap under it at the start."))
                                .atStart()},
        {&Settings::speed, numberParameter("speed", tr("Thrown at"), "m/s", 0, {-8, 8}, {-1e4, 1e4},
                                           tr("Along x, at the start."))
                               .atStart()},
        {&Settings::angle, numberParameter("angle", tr("Initial angle"), "°", 20, {-45, 45}, {-360, 360},
                                           tr("How far it is turned at the start."))
                               .atStart()
                               .underMore()},
        {&Settings::spin,
         numberParameter("spin", tr("Initial spin"), "rad/s", 0, {-15, 15}, {-1e4, 1e4}, tr("Anticlockwise."))
             .atStart()
             .underMore()},
        {&Settings::size, numberParameter("size", tr("Size"), "m", 1, {0.5, 1.5}, {1e-3, 1e3},
                                          tr("Its width. The room is 4.4 times as wide."))
                              .atStart()
                              .underMore()},
        {&Settings::mass, massParameter(1, {0.5, 5}).atStart().underMore()},
        {&Settings::gravity, gravityParameter().underMore()},
        {&Settings::friction, numberParameter("friction", tr("Friction"), "", 0.6, {0, 2}, {0, 100},
                                              tr("Against the floor, the walls and the lid."))
                                  .underMore()},
        {&Settings::selfCollision,
         switchParameter("self_collision", tr("Cells keep their side"), true,
                         tr("A braced cell that is about to turn inside out pushes back."))
             .underMore()},
        {&Settings::dt, dt.underMore()},
        {&Settings::integrator, integratorParameter("rk4").underMore()},
    };
}

LessonSpec lesson()
{
    const View view{.graphs = {{{"y"}}, {{"area"}}, {{"energy"}}}, .layers = {Layer::Velocity}, .span = 5};
    const View thrown{.graphs = {{{"x"}}, {{"vx", "vy"}}, {{"energy"}}},
                      .layers = {Layer::Velocity, Layer::Trail},
                      .span = 5};
    const std::vector<Parameters> bracedOrNot = lanesOf("bracing", {true, false});
    return {
        .key = "jelly",
        .title = tr("Jelly"),
        .group = tr("Springs"),
        .summary = tr("Drop it, throw it, squash it. What keeps a soft body in shape?"),
        .parameters = specsOf(Settings::parameters()),
        .signalSpecs = Jelly::signalSpecs(),
        .presets =
            {
                {"block", tr("A block, braced and not"), {}, bracedOrNot},
                {"wheel",
                 tr("A wheel that spins up to a roll"),
                 {{"shape", "wheel"}, {"spin", -10.0}, {"height", 0.3}},
                 bracedOrNot,
                 thrown},
                {"ball",
                 tr("A ball, pumped up and flat"),
                 {{"shape", "ball"}, {"stiffness", 2000.0}},
                 lanesOf("pressure", {60.0, 0.0})},
                {"thrown", tr("Thrown at a wall"), {{"speed", 6.0}}, {}, thrown},
                {"squashed",
                 tr("Squashed"),
                 {{"shape", "ball"}, {"stiffness", 2000.0}, {"height", 0.1}, {"lid", 0.5}}},
                {"three-eulers", tr("Three Eulers"), {{"dt", 0.005}, {"damping", 0.1}}, threeEulers()},
            },
        .view = view,
        .create = [](const Settings& p) { return Jelly(p); },
        .display = {.layers = {Layer::Velocity, Layer::Force, Layer::Energy, Layer::Dots},
                    .phasePlot = {{"vy"}, "y"},
                    .trail = {"x", "y"}},
        .interaction = {.handles = {{"grab"}}, .tracesDrags = true},
        .lab = Coordinate{"y",
                          "vy",
                          {"x", "vx"},
                          1,
                          [](const Parameters& /*p*/, std::ptrdiff_t count) { return count / 3; },
                          true},
    };
}

} // namespace timestep::jelly
