// Newton's laws, in two scenes: a crate, and two skaters.

#include "engine/sim/lesson_spec.h"
#include "lessons/common/parameters.h"
#include "lessons/newton/models.h"

namespace timestep::newton {

LessonSpec lesson()
{
    const auto isCrate = [](const Parameters& p) { return p.choice("scene") == "crate"; };
    const View view{.graphs = {{{"x"}}, {{"v"}}, {{"energy"}}},
                    .layers = {Layer::Exact, Layer::Velocity, Layer::Energy},
                    .split = false,
                    .span = 5,
                    .pause = 5};
    View onIce = view;
    onIce.graphs[1] = {{"momentum", "other_momentum", "total_momentum"}};
    onIce.layers = {Layer::Velocity, Layer::Force, Layer::Energy};
    onIce.span = onIce.pause = 3;
    const Parameters frictionless{{"static_friction", 0.0}, {"kinetic_friction", 0.0}};
    return {
        .key = "newton",
        .title = tr("Newton's laws"),
        .group = tr("Motion"),
        .summary = tr("Push a crate. What does it take to start it, and to keep it going?"),
        .parameters =
            {
                numberParameter("force", tr("Push"), "N", 50, {-150, 150}, {-1e12, 1e12},
                                tr("The force along the surface, toward +x.")),
                massParameter(10, {1, 100}),
                numberParameter("other_mass", tr("Other skater"), "kg", 80, {1, 150}, {1e-9, 1e12},
                                tr("The mass of the skater on the left."))
                    .onlyIf(std::not_fn(isCrate)),
                numberParameter("incline", tr("Incline"), "°", 0, {-60, 60}, {-90, 90},
                                tr("How steeply the surface falls toward +x."))
                    .onlyIf(isCrate),
                numberParameter("static_friction", tr("Static friction"), "", 0.5, {0, 1.5}, {0, 1e3},
                                tr("μs: friction holds a crate still up to μs × the normal force."))
                    .onlyIf(isCrate),
                numberParameter("kinetic_friction", tr("Kinetic friction"), "", 0.3, {0, 1.5}, {0, 1e3},
                                tr("μk: friction on a sliding crate is μk × the normal force."))
                    .onlyIf(isCrate),
                numberParameter("v0", tr("Start velocity"), "m/s", 0, {-10, 10}, {-1e9, 1e9},
                                tr("How fast the crate is moving at the start."))
                    .atStart()
                    .underMore()
                    .onlyIf(isCrate),
                gravityParameter().underMore().onlyIf(isCrate),
                choiceParameter("scene", tr("Scene"),
                                {{"crate", tr("A crate")}, {"skaters", tr("Two skaters")}},
                                tr("What is being pushed."))
                    .atStart()
                    .underMore(),
                timeStepParameter(1.0 / 60).underMore(),
                integratorParameter("verlet").underMore(),
            },
        .signalSpecs =
            {
                {"x", tr("Position"), "m", "x_exact"},
                {"v", tr("Velocity"), "m/s", "v_exact"},
                {"a", tr("Acceleration"), "m/s²"},
                {"energy", tr("Kinetic + gravitational energy"), "J"},
                {"x_exact", tr("Exact position"), "m"},
                {"v_exact", tr("Exact velocity"), "m/s"},
                {"friction", tr("Friction"), "N"},
                {"heat", tr("Heat"), "J"},
                {"work", tr("Work done"), "J"},
                {"momentum", tr("Momentum"), "kg·m/s"},
                {"other_momentum", tr("Other skater's"), "kg·m/s"},
                {"total_momentum", tr("Total"), "kg·m/s"},
            },
        .presets =
            {
                {"push", tr("Push a crate")},
                {"inertia", tr("First law: inertia"), frictionless.with({{"force", 0.0}, {"v0", 4.0}}),
                 lanesOf("kinetic_friction", {0.0, 0.1})},
                {"second-law", tr("Second law: F = m·a"), frictionless.with({{"force", 60.0}}),
                 lanesOf("mass", {2.5, 5.0, 10.0})},
                {"skaters",
                 tr("Third law: two skaters"),
                 {{"scene", "skaters"}, {"mass", 40.0}, {"force", 60.0}},
                 {},
                 onIce},
                {"sticking", tr("Just under, and just over"), {}, lanesOf("force", {49.0, 50.0})},
                {"slope", tr("Up a slope, and back"), {{"force", 0.0}, {"incline", 30.0}, {"v0", -8.0}}},
            },
        .view = view,
        .phasePlot = {{"v"}, "x"},
        .handles = {"crate"},
        .lacks = {Layer::Trail, Layer::Events, Layer::PauseAtHits},
        .sceneShare = 0.46,
        .coordinate = {"x",
                       "v",
                       {},
                       1,
                       [](const Parameters& /*p*/, std::ptrdiff_t /*count*/) -> std::ptrdiff_t { return 0; }},
        .create = [isCrate](const Parameters& p) { return isCrate(p) ? makeCrate(p) : makeSkaters(p); },
    };
}

} // namespace timestep::newton
