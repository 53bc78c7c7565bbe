// Three Eulers: one mass on one spring, m·a = −k·x.

#include "engine/integrate/integrate.h"
#include "engine/math/round.h"
#include "engine/sim/lesson_spec.h"
#include "engine/text/text.h"
#include "lessons/common/parameters.h"

namespace timestep::euler {
namespace {

struct Spring {
    double mass;
    double stiffness;

    explicit Spring(const Parameters& p) : mass(p.number("mass")), stiffness(p.number("stiffness")) {}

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

class Oscillator : public Model {
public:
    explicit Oscillator(const Parameters& p)
        : spring_(p), method_(chosenMethod(p)), state_{Vector<1>(p.number("x0")), Vector<1>(p.number("v0"))},
          exactStart_(state_), exact_(state_)
    {
        fitStage();
    }

    void step(double t, double dt) override
    {
        state_.t = t;
        advanceExact(t + dt);
        if (!held_ && !integrate(method_, spring_, state_, dt)) {
            fail(t);
        }
    }

    bool advanceExact(double t) override
    {
        exactStart_.t = held_ ? t : exactStart_.t;
        exact_ = spring_.exactly(exactStart_, t);
        return true;
    }

    void set(const Parameters& p) override
    {
        spring_ = Spring(p);
        method_ = chosenMethod(p);
        state_.aIsCurrent = false;
        exactStart_ = exact_;
        fitStage();
    }

    void drag(const Drag& drag) override
    {
        held_ = drag.to.has_value();
        if (held_) {
            state_ = exactStart_ = exact_ = {Vector<1>(drag.to->x), Vector<1>(0.0), exact_.t};
        } else {
            fitStage();
        }
    }

    void sample(Row& row) const override
    {
        row = {state_.x[0],
               state_.v[0],
               spring_.energy(state_),
               exact_.x[0],
               state_.x[0] - exact_.x[0],
               exact_.v[0],
               spring_.energy(exactStart_),
               spring_.kinetic(state_),
               spring_.elastic(state_)};
    }

    double magnitude() const override { return state_.magnitude(); }

    void draw(Frame& frame) const override
    {
        const double x = state_.x[0];
        const double reach = frame.sharedSize(reach_);
        const double wall = -2.2 * reach;
        const double side = 0.26 * reach;
        const double w = std::max(spring_.omega(), 0.1);
        const double force = -spring_.stiffness * x;

        frame.space = Frame::Space::Line;
        frame.stage = {{wall - 0.06 * reach, -wall}, {-0.85 * side, 0.95 * side}};
        frame.focus = {x, 0};
        frame.add(Block{Role::Fixture, {wall - 0.03 * reach, 0}, {0.06 * reach, 40 * side}});
        frame.add(Coil{Role::Link, {wall, 0}, {x, 0}, 0.27 * side, 11});
        frame.add(Block{Role::Ghost, {exact_.x[0], 0}, {1.18 * side, 1.18 * side}});
        frame.add(Block{Role::Body, {x, 0}, {side, side}});
        frame.add(Arrow{Role::Velocity, {x, 0.77 * side}, {state_.v[0], 0}, w * reach, "v"});
        frame.add(
            Arrow{Role::Acceleration, {x, -0.72 * side}, {force / spring_.mass, 0}, w * w * reach, "a"});
        frame.add(Arrow{Role::Force, {x, 0}, {force, 0}, spring_.mass * w * w * reach, "F"});
        frame.handles.push_back({"mass", {x, 0}, 0.7 * side});
        frame.energy = {{{tr("elastic"), spring_.elastic(state_)}, {tr("kinetic"), spring_.kinetic(state_)}},
                        spring_.energy(exactStart_)};
    }

private:
    /// The scene keeps its scale until the exact swing outgrows it.
    void fitStage()
    {
        const double swing = portable::hypot(exact_.x[0], exact_.v[0] / std::max(spring_.omega(), 0.1));
        if (reach_ == 0 || swing > 2.05 * reach_) {
            reach_ = swing > 1e-12 ? roundUp(swing / 1.25, {1, 1.5, 2, 3, 5, 7}) : 1;
        }
    }

    Spring spring_;
    Method method_;
    State<1> state_;
    State<1> exactStart_; ///< where the exact solution was when a parameter or a drag last changed it
    State<1> exact_;
    double reach_ = 0;
    bool held_ = false;
};

} // namespace

LessonSpec lesson()
{
    const std::set layers{Layer::Exact, Layer::Velocity, Layer::Energy};
    const std::set dotted{Layer::Exact, Layer::Velocity, Layer::Energy, Layer::Dots};
    const std::vector<GraphSpec> graphs{{{"x"}}, {{"v"}}, {{"energy"}}};
    return {
        .key = "euler",
        .title = tr("Three Eulers"),
        .group = tr("Integrators"),
        .summary = tr("One spring, three ways to step it. Which one keeps its energy?"),
        .parameters =
            {
                timeStepParameter(0.025),
                numberParameter("stiffness", tr("Stiffness"), "N/m", 4, {0.1, 1000}, {0, 1e12},
                                tr("The force with which the spring pulls back, per metre of stretch.")),
                massParameter(1, {0.1, 10}),
                numberParameter("x0", tr("Start position"), "m", 1, {-2, 2}, {-1e9, 1e9},
                                tr("How far the spring is stretched at the start."))
                    .atStart(),
                numberParameter("v0", tr("Start velocity"), "m/s", 0, {-10, 10}, {-1e9, 1e9},
                                tr("How fast the mass is moving at the start."))
                    .atStart(),
                integratorParameter("semi-implicit-euler"),
            },
        .signalSpecs =
            {
                {"x", tr("Position"), "m", "x_exact"},
                {"v", tr("Velocity"), "m/s", "v_exact"},
                {"energy", tr("Energy"), "J", "energy_exact"},
                {"x_exact", tr("Exact position"), "m"},
                {"error", tr("Position error"), "m"},
                {"v_exact", tr("Exact velocity"), "m/s"},
                {"energy_exact", tr("Exact energy"), "J"},
                {"kinetic", tr("Kinetic energy"), "J"},
                {"elastic", tr("Elastic energy"), "J"},
            },
        .presets =
            {
                {"gains-keeps-drains", tr("Gains, keeps, drains"), {}, threeEulers()},
                {"edge-of-stability",
                 tr("The edge of stability"),
                 {{"stiffness", 100.0}, {"v0", 10.0}},
                 lanesOf("dt", {0.1, 0.199, 0.201}),
                 View{.graphs = {{{"x"}}, {{"v"}}, {.y = {"energy"}, .logY = true}},
                      .layers = dotted,
                      .span = 5}},
                {"stiff-spring",
                 tr("A stiff spring"),
                 {{"stiffness", 1000.0}, {"dt", 1.0 / 60}},
                 threeEulers(),
                 View{.graphs = {{{"x"}}, {{"v"}}, {.y = {"energy"}, .logY = true}},
                      .layers = layers,
                      .span = 2}},
                {"three-steps",
                 tr("One method, three steps"),
                 {{"integrator", "explicit-euler"}},
                 lanesOf("dt", {0.02, 0.01, 0.005}),
                 View{.graphs = {{{"x"}}, {{"energy"}}, {{"error"}}}, .layers = layers}},
                {"phase-plot",
                 tr("Spirals in the phase plot"),
                 {{"dt", 0.05}},
                 threeEulers(),
                 View{.graphs = {{{"x"}}, {{"energy"}}, {{"v"}, "x"}}, .layers = layers, .span = 5}},
                {"better-methods",
                 tr("Beyond Euler"),
                 {{"dt", 0.1}},
                 lanesOf("integrator", {"semi-implicit-euler", "midpoint", "verlet", "rk4"}),
                 View{.graphs = {{{"x"}}, {{"energy"}}, {.y = {"error"}, .logY = true}}, .layers = layers}},
            },
        .view = {.graphs = graphs, .layers = layers},
        .phasePlot = {{"v"}, "x"},
        .handles = {"mass"},
        .trail = {"x"},
        .coordinate = {"x", "v"},
        .create = [](const Parameters& p) { return Oscillator(p); },
    };
}

} // namespace timestep::euler
