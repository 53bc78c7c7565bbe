// Newton's laws, in two scenes: a crate, and two skaters.

#include "lessons/common/parameters.h"
#include "lessons/newton/models.h"
#include "workbench/lesson/lesson_spec.h"

namespace timestep::newton {

namespace {

bool isCrate(const Settings& p)
{
    return p.scene == "crate";
}

auto declaredSignals()
{
    return Signals{
        Signal("x", tr("Position"), "m", [](auto& m) { return m.x; }),
        Signal("v", tr("Velocity"), "m/s", [](auto& m) { return m.v; }),
        Signal("a", tr("Acceleration"), "m/s²", [](auto& m) { return m.a; }),
        Signal("energy", tr("Kinetic + gravitational energy"), "J", [](auto& m) { return m.energy; }),
        Signal("x_exact", tr("Exact position"), "m", [](auto& m) { return m.xExact; }),
        Signal("v_exact", tr("Exact velocity"), "m/s", [](auto& m) { return m.vExact; }),
        Signal("friction", tr("Friction"), "N", [](auto& m) { return m.friction; }),
        Signal("heat", tr("Heat"), "J", [](auto& m) { return m.heat; }),
        Signal("work", tr("Work done"), "J", [](auto& m) { return m.work; }),
        Signal("momentum", tr("Momentum"), "kg·m/s", [](auto& m) { return m.momentum; }),
        Signal("other_momentum", tr("Other skater's"), "kg·m/s", [](auto& m) { return m.otherMomentum; })
            .colouredAs(1),
        Signal("total_momentum", tr("Total"), "kg·m/s", [](auto& m) { return m.momentum + m.otherMomentum; }),
    };
}

/// `way` is 1 or −1 while the crate slides, and 0 while it sticks.
WrittenLaw writtenLaw(const Settings& p)
{
    if (!isCrate(p)) {
        throw Refusal(tr("a program is written for one body, and there are two skaters"));
    }
    const char* const sliding = p.kineticFriction > p.staticFriction
                                    ? "if(way*drive > 0 and abs(drive) <= mu_k*N, mu_s, mu_k)"
                                    : "mu_k";
    return WrittenLaw::of(
        fmt::format(
            "F = {} [N]\nm = {} [kg]\ng = {} [m/s²]\nslope = {}°\nmu_s = {}\nmu_k = {}\nv0 = {} [m/s]\n"
            "N = m*g*cos(slope)\ndrive = F + m*g*sin(slope)\nfrom_rest = if(abs(drive) > mu_s*N, "
            "sign(drive), 0)\n"
            "x'' = if(abs(way) > 0, (drive - way*{}*N)/m, 0)\nx'(0) = v0\nway' = 0\nway(0) = if(abs(v0) > 0, "
            "sign(v0), from_rest)\n"
            "when way*x' < 0: x' = 0, way = from_rest",
            p.force, p.mass, p.gravity, p.incline, p.staticFriction, p.kineticFriction, p.v0, sliding),
        {{"x"}, {}}, {{"v"}, {}});
}

} // namespace

void Report::into(Row& row) const
{
    sampleSignals(declaredSignals, *this, row);
}

Bindings<Settings> Settings::parameters()
{
    return {
        {&Settings::force, numberParameter("force", tr("Push"), "N", 50, {-150, 150}, {-1e12, 1e12},
                                           tr("The force along the surface, toward +x."))},
        {&Settings::mass, massParameter(10, {1, 100})},
        {&Settings::otherMass, numberParameter("other_mass", tr("Other skater"), "kg", 80, {1, 150},
                                               {1e-9, 1e12}, tr("The mass of the skater on the left."))
                                   .onlyIf(std::not_fn(isCrate))},
        {&Settings::incline, numberParameter("incline", tr("Incline"), "°", 0, {-60, 60}, {-90, 90},
                                             tr("How steeply the surface falls toward +x."))
                                 .onlyIf(isCrate)},
        {&Settings::staticFriction,
         numberParameter("static_friction", tr("Static friction"), "", 0.5, {0, 1.5}, {0, 1e3},
                         tr("μs: friction holds a crate still up to μs × the normal force."))
             .onlyIf(isCrate)},
        {&Settings::kineticFriction,
         numberParameter("kinetic_friction", tr("Kinetic friction"), "", 0.3, {0, 1.5}, {0, 1e3},
                         tr("μk: friction on a sliding crate is μk × the normal force."))
             .onlyIf(isCrate)},
        {&Settings::v0, initialVelocityParameter(tr("How fast the crate is moving at the start."))
                            .underMore()
                            .onlyIf(isCrate)},
        {&Settings::gravity, gravityParameter().underMore().onlyIf(isCrate)},
        {&Settings::scene,
         choiceParameter("scene", tr("Scene"), {{"crate", tr("A crate")}, {"skaters", tr("Two skaters")}},
                         tr("What is being pushed."))
             .atStart()
             .underMore()},
        {&Settings::dt, timeStepParameter(1.0 / 60).underMore()},
        {&Settings::integrator, integratorParameter("verlet").underMore()},
    };
}

LessonSpec lesson()
{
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
        .parameters = specsOf(Settings::parameters()),
        .signalSpecs = declaredSignals().specs,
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
        .create = [](const Settings& p) { return isCrate(p) ? makeCrate(p) : makeSkaters(p); },
        .display = {.phasePlot = {{"v"}, "x"}},
        .interaction = {.handles = {{"crate"}}},
        .lab =
            Coordinate{"x",
                       "v",
                       {},
                       1,
                       [](const Parameters& /*p*/, std::ptrdiff_t /*count*/) -> std::ptrdiff_t { return 0; }},
        .law = writtenLaw,
    };
}

} // namespace timestep::newton
