// Three Eulers: one mass on one spring, m·a = −k·x.

#include "lessons/common/law_model.h"
#include "lessons/common/parameters.h"
#include "workbench/lesson/lesson_spec.h"
#include "workbench/text/round.h"

namespace timestep::euler {
namespace {

struct Spring {
    double dt, stiffness, mass, x0, v0;
    Method integrator;

    static Bindings<Spring> parameters()
    {
        return {
            {&Spring::dt, timeStepParameter(0.025)},
            {&Spring::stiffness,
             numberParameter("stiffness", tr("Stiffness"), "N/m", 4, {0.1, 1000}, {0, 1e12},
                             tr("The force with which the spring pulls back, per metre of stretch."))},
            {&Spring::mass, massParameter(1, {0.1, 10})},
            {&Spring::x0,
             initialPositionParameter(1, 2, tr("How far the spring is stretched at the start."))},
            {&Spring::v0, initialVelocityParameter(tr("How fast the mass is moving at the start."))},
            {&Spring::integrator, integratorParameter("semi-implicit-euler")},
        };
    }

    void acceleration(const Vector<1>& x, const Vector<1>& /*v*/, double /*t*/, Vector<1>& a) const
    {
        a = -(stiffness / mass) * x;
    }
    static bool dependsOnVelocity() { return false; }

    double omega() const { return std::sqrt(stiffness / mass); }
    double kinetic(const State<1>& s) const { return mass * s.v[0] * s.v[0] / 2; }
    double elastic(const State<1>& s) const { return stiffness * s.x[0] * s.x[0] / 2; }
    double energy(const State<1>& s) const { return kinetic(s) + elastic(s); }

    /// x = x₀·cos ωt + (v₀/ω)·sin ωt, which without a spring is x₀ + v₀·t.
    State<1> exactly(const State<1>& from, double t) const
    {
        const double w = omega();
        const double cosine = portable::cos(w * (t - from.t));
        const double sineOverW = w > 0 ? portable::sin(w * (t - from.t)) / w : t - from.t;
        return {from.x * cosine + from.v * sineOverW, from.v * cosine - from.x * (w * w * sineOverW), t};
    }
};

class Oscillator : public LawModel<Spring, 1> {
public:
    explicit Oscillator(const Spring& p) : LawModel(p, p.integrator, Vector<1>(p.x0), Vector<1>(p.v0))
    {
        fitStage();
    }

    void set(const Spring& p)
    {
        follow(p, p.integrator);
        fitStage();
    }

    void drag(const Drag& drag) override
    {
        hold(drag, [](Vec2 to) { return to.x; });
        if (!held_) {
            fitStage();
        }
    }

    static auto declaredSignals()
    {
        return Signals{
            Signal("x", tr("Position"), "m", [](auto& m) { return m.state_.x[0]; }),
            Signal("v", tr("Velocity"), "m/s", [](auto& m) { return m.state_.v[0]; }),
            Signal("energy", tr("Energy"), "J", [](auto& m) { return m.law_.energy(m.state_); }),
            Signal("x_exact", tr("Exact position"), "m", [](auto& m) { return m.exact_.x[0]; }),
            Signal("error", tr("Position error"), "m", [](auto& m) { return m.error()[0]; }),
            Signal("v_exact", tr("Exact velocity"), "m/s", [](auto& m) { return m.exact_.v[0]; }),
            Signal("energy_exact", tr("Exact energy"), "J",
                   [](auto& m) { return m.law_.energy(m.exactStart_); }),
            Signal("kinetic", tr("Kinetic energy"), "J", [](auto& m) { return m.law_.kinetic(m.state_); }),
            Signal("elastic", tr("Elastic energy"), "J", [](auto& m) { return m.law_.elastic(m.state_); }),
        };
    }
    void sample(Row& row) const override { sampleSignals(declaredSignals, *this, row); }

    void draw(const Viewing& /*viewing*/, Frame& frame) const override
    {
        const double x = state_.x[0];
        const double reach = frame.sharedSize(reach_);
        const double wall = -2.2 * reach;
        const double side = 0.26 * reach;
        const double w = std::max(law_.omega(), 0.1);
        const double force = -law_.stiffness * x;

        frame.space = Frame::Space::Line;
        frame.stage = {{wall - 0.06 * reach, -wall}, {-0.85 * side, 0.95 * side}};
        frame.focus = {x, 0};
        frame.add(Block{Role::Fixture, {wall - 0.03 * reach, 0}, {0.06 * reach, 40 * side}});
        frame.add(Coil{Role::Link, {wall, 0}, {x, 0}, 0.27 * side, 11});
        frame.add(Block{Role::Ghost, {exact_.x[0], 0}, {1.18 * side, 1.18 * side}});
        frame.add(Block{Role::Body, {x, 0}, {side, side}});
        frame.add(Arrow{Role::Velocity, {x, 0.77 * side}, {state_.v[0], 0}, w * reach, "v"});
        frame.add(Arrow{Role::Acceleration, {x, -0.72 * side}, {force / law_.mass, 0}, w * w * reach, "a"});
        frame.add(Arrow{Role::Force, {x, 0}, {force, 0}, law_.mass * w * w * reach, "F"});
        frame.handles.push_back({"mass", {x, 0}, 0.7 * side});
        frame.energy = {{{tr("elastic"), law_.elastic(state_)}, {tr("kinetic"), law_.kinetic(state_)}},
                        law_.energy(exactStart_)};
    }

private:
    /// The scene keeps its scale until the exact swing outgrows it.
    void fitStage()
    {
        const double swing = portable::hypot(exact_.x[0], exact_.v[0] / std::max(law_.omega(), 0.1));
        if (reach_ == 0 || swing > 2.05 * reach_) {
            reach_ = swing > 1e-12 ? roundUp(swing / 1.25, {1, 1.5, 2, 3, 5, 7}) : 1;
        }
    }

    double reach_ = 0;
};

WrittenLaw writtenLaw(const Spring& p)
{
    return WrittenLaw::of(fmt::format("k = {} [N/m]\nm = {} [kg]\nx'' = -k/m*x\nx(0) = {}\nx'(0) = {}",
                                      p.stiffness, p.mass, p.x0, p.v0),
                          {{"x"}}, {{"v"}});
}

} // namespace

LessonSpec lesson()
{
    const auto showing = [](std::vector<GraphSpec> graphs, double span = 10) {
        return View{std::move(graphs), {Layer::Exact, Layer::Velocity, Layer::Energy}, true, span};
    };
    const View stiff = showing({{{"x"}}, {{"v"}}, {.y = {"energy"}, .logY = true}}, 2);
    View dotted = showing(stiff.graphs, 5);
    dotted.layers.insert(Layer::Dots);
    return {
        .key = "euler",
        .title = tr("Three Eulers"),
        .group = tr("Integrators"),
        .summary = tr("One spring, three ways to step it. Which one keeps its energy?"),
        .parameters = specsOf(Spring::parameters()),
        .signalSpecs = Oscillator::declaredSignals().specs,
        .presets = {{"gains-keeps-drains", tr("Gains, keeps, drains"), {}, threeEulers()},
                    {"edge-of-stability", tr("The edge of stability"),
                     Parameters{{"stiffness", 100.0}, {"v0", 10.0}}, lanesOf("dt", {0.1, 0.199, 0.201}),
                     dotted},
                    {"stiff-spring", tr("A stiff spring"),
                     Parameters{{"stiffness", 1000.0}, {"dt", 1.0 / 60}}, threeEulers(), stiff},
                    {"three-steps", tr("One method, three steps"),
                     Parameters{{"integrator", "explicit-euler"}}, lanesOf("dt", {0.02, 0.01, 0.005}),
                     showing({{{"x"}}, {{"energy"}}, {{"error"}}})},
                    {"phase-plot", tr("Spirals in the phase plot"), Parameters{{"dt", 0.05}}, threeEulers(),
                     showing({{{"x"}}, {{"energy"}}, {{"v"}, "x"}}, 5)},
                    {"better-methods", tr("Beyond Euler"), Parameters{{"dt", 0.1}},
                     lanesOf("integrator", {"semi-implicit-euler", "midpoint", "verlet", "rk4"}),
                     showing({{{"x"}}, {{"energy"}}, {.y = {"error"}, .logY = true}})}},
        .view = showing({{{"x"}}, {{"v"}}, {{"energy"}}}),
        .create = [](const Spring& p) { return Oscillator(p); },
        .display = {.phasePlot = {{"v"}, "x"}, .trail = {"x"}},
        .interaction = {.handles = {{"mass"}}},
        .lab = Coordinate{"x", "v"},
        .law = writtenLaw,
    };
}

} // namespace timestep::euler
