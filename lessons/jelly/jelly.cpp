#include "engine/sim/lesson_spec.h"
#include "lessons/common/parameters.h"
#include "lessons/jelly/model.h"

namespace timestep::jelly {

LessonSpec lesson()
{
    const auto isBall = [](const Parameters& p) { return p.choice("shape") == "ball"; };
    const View view{.graphs = {{{"y"}}, {{"area"}}, {{"energy"}}}, .layers = {Layer::Velocity}, .span = 5};
    const View thrown{.graphs = {{{"x"}}, {{"vx", "vy"}}, {{"energy"}}},
                      .layers = {Layer::Velocity, Layer::Trail},
                      .span = 5};
    const std::vector<Parameters> bracedOrNot = lanesOf("bracing", {true, false});
    ParameterSpec dt = timeStepParameter(0.001);
    dt.slider = {0.0002, 0.05};
    return {
        .key = "jelly",
        .title = tr("Jelly"),
        .group = tr("Springs"),
        .summary = tr("Drop it, throw it, squash it. What keeps a soft body in shape?"),
        .parameters =
            {
                choiceParameter("shape", tr("Shape"),
                                {{"block", tr("Block")}, {"wheel", tr("Wheel")}, {"ball", tr("Ball of gas")}},
                                tr("What the masses and springs are built into."))
                    .atStart(),
                switchParameter("bracing", tr("Diagonal braces"), true,
                                tr("A square can fold flat with no side changing length. A triangle cannot."))
                    .atStart()
                    .onlyIf(std::not_fn(isBall)),
                numberParameter("pressure", tr("Pressure"), "N/m", 60, {0, 200}, {0, 1e6},
                                tr("The gas's push on each metre of skin, at the ball's own area."))
                    .onlyIf(isBall),
                numberParameter("stiffness", tr("Stiffness"), "N/m", 300, {10, 3000}, {0, 1e9},
                                tr("Of each spring.")),
                numberParameter("damping", tr("Damping"), "N·s/m", 0.6, {0, 2}, {0, 1e6},
                                tr("Of each spring, along its length.")),
                numberParameter("lid", tr("Lid's height"), "m", 3, {0.2, 3}, {1e-3, 1e6},
                                tr("Lower it to squash the body against the floor.")),
                numberParameter("height", tr("Dropped from"), "m", 1, {0, 1.5}, {0, 1e4},
                                tr("The gap under it at the start."))
                    .atStart(),
                numberParameter("speed", tr("Thrown at"), "m/s", 0, {-8, 8}, {-1e4, 1e4},
                                tr("Along x, at the start."))
                    .atStart(),
                numberParameter("angle", tr("Start angle"), "°", 20, {-45, 45}, {-360, 360},
                                tr("How far it is turned at the start."))
                    .atStart()
                    .underMore(),
                numberParameter("spin", tr("Start spin"), "rad/s", 0, {-15, 15}, {-1e4, 1e4},
                                tr("Anticlockwise."))
                    .atStart()
                    .underMore(),
                numberParameter("size", tr("Size"), "m", 1, {0.5, 1.5}, {1e-3, 1e3},
                                tr("Its width. The room is 4.4 times as wide."))
                    .atStart()
                    .underMore(),
                massParameter(1, {0.5, 5}).atStart().underMore(), // a lighter one needs a shorter step
                gravityParameter().underMore(),
                numberParameter("friction", tr("Friction"), "", 0.6, {0, 2}, {0, 100},
                                tr("Against the floor, the walls and the lid."))
                    .underMore(),
                dt.underMore(),
                integratorParameter("rk4").underMore(),
            },
        .signalSpecs =
            {
                {"x", tr("Centre of mass x"), "m"},
                {"y", tr("Centre of mass y"), "m"},
                {"vx", tr("Velocity vx"), "m/s"},
                {"vy", tr("Velocity vy"), "m/s"},
                {"energy", tr("Energy"), "J"},
                {"area", tr("Area"), "m²"},
                {"kinetic", tr("Kinetic energy"), "J"},
                {"elastic", tr("Elastic energy"), "J"},
                {"gravitational", tr("Gravitational energy"), "J"},
                {"gas", tr("Energy of the gas"), "J"},
            },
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
        .phasePlot = {{"vy"}, "y"},
        .handles = {"grab"},
        .tracesDrags = true,
        .lacks = {Layer::Exact, Layer::Acceleration, Layer::Events, Layer::PauseAtHits},
        .trail = {"x", "y"},
        .sceneShare = 0.52,
        .coordinate = {"y",
                       "vy",
                       {"x", "vx"},
                       1,
                       [](const Parameters& /*p*/, std::ptrdiff_t count) { return count / 3; },
                       true},
        .create = [](const Parameters& p) { return Jelly(p); },
    };
}

} // namespace timestep::jelly
