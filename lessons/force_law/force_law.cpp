#include "engine/integrate/integrate.h"
#include "engine/math/round.h"
#include "engine/sim/lesson_spec.h"
#include "lessons/common/drawing.h"
#include "lessons/common/parameters.h"
#include "lessons/force_law/law.h"

namespace timestep::force_law {

namespace {

class Particle : public Model {
public:
    explicit Particle(const Parameters& p)
        : law_(p), state_{Vector<1>(p.number("x0")), Vector<1>(p.number("v0"))}, exact_(state_),
          reach_(std::max(1.0, std::abs(state_.x[0])))
    {
        set(p);
    }

    void set(const Parameters& p) final
    {
        law_ = Law(p);
        method_ = chosenMethod(p);
        state_.aIsCurrent = false;
        // From x = 0, unless the force has no finite value there.
        const double fromZero =
            law_.isConservative() && std::isfinite(law_.at(0, 0, 0)) ? law_.workAgainst(0, state_.x[0]) : 0;
        potential_ = std::isfinite(fromZero) ? fromZero : 0;
    }

    void step(double t, double dt) override
    {
        state_.t = t;
        const double before = state_.x[0];
        advanceExact(t + dt);
        if (!held_ && !integrate(method_, law_, state_, dt)) {
            fail(t);
        }
        potential_ += law_.isConservative() ? law_.workAgainst(before, state_.x[0]) : 0;
        reach_ = std::max(reach_, std::abs(exact_.x[0]));
    }

    /// Where the true motion runs away, it stays at its last place.
    bool advanceExact(double t) override
    {
        if (State<1> next = exact_; !held_ && !exactIsLost_ && t > exact_.t) {
            exactIsLost_ =
                !integrate(Method::Reference, law_, next, t - exact_.t) || !(next.magnitude() < 1e12);
            exact_ = exactIsLost_ ? exact_ : next;
        }
        exact_.t = t;
        return true;
    }

    void drag(const Drag& drag) override
    {
        held_ = drag.to.has_value();
        if (held_) {
            potential_ += law_.isConservative() ? law_.workAgainst(state_.x[0], drag.to->x) : 0;
            state_ = exact_ = {Vector<1>(drag.to->x), Vector<1>(0.0), exact_.t};
            exactIsLost_ = false;
        }
    }

    void sample(Row& row) const override
    {
        const double kinetic = state_.v[0] * state_.v[0] / 2;
        row = {state_.x[0],
               state_.v[0],
               kinetic,
               kinetic + potential_,
               exact_.x[0],
               exact_.v[0],
               state_.x[0] - exact_.x[0]};
    }

    double magnitude() const override { return state_.magnitude(); }

    void draw(Frame& frame) const override
    {
        const double reach = frame.sharedSize(roundUp(1.15 * reach_, {1, 1.5, 2, 3, 5, 7}));
        const double size = 0.06 * reach;
        const double x = state_.x[0];
        frame.space = Frame::Space::Line;
        frame.stage = {{-reach, reach}, {-2.2 * size, 2.2 * size}};
        frame.focus = {x, 0};
        frame.add(Path{Role::Link, {{-100 * reach, 0}, {100 * reach, 0}}});
        frame.add(Disc{Role::Ghost, {exact_.x[0], 0}, 1.2 * size});
        frame.add(Disc{Role::Body, {x, 0}, size});
        frame.add(Arrow{Role::Velocity, {x, 1.6 * size}, {state_.v[0], 0}, reach, "v"});
        frame.add(
            Arrow{Role::Acceleration, {x, -1.6 * size}, {law_.at(x, state_.v[0], exact_.t), 0}, reach, "a"});
        frame.handles.push_back({"mass", {x, 0}, 1.2 * size});
        frame.flow = [law = law_, t = exact_.t](Vec2 at) { return Vec2{at.y, law.at(at.x, at.y, t)}; };
        if (exactIsLost_) {
            frame.notes = {{tr("The true motion could be followed no further."), Note::Style::Warning}};
        }
    }

private:
    Law law_;
    Method method_;
    State<1> state_;
    State<1> exact_;
    double reach_;
    double potential_ = 0;
    bool held_ = false;
    bool exactIsLost_ = false;
};

std::vector<ParameterSpec> lawParameters()
{
    ParameterSpec formula{.key = "acceleration",
                          .label = tr("Acceleration"),
                          .initial = "-k*x^3",
                          .help = tr("A formula in x, v and t. Any other letter in it gets a slider."),
                          .restarts = true};
    formula.checkText = [](const std::string& typed) { const Formula checked(typed); };
    std::vector<ParameterSpec> specs{formula};
    for (const std::string& name : constantNames()) {
        specs.push_back(numberParameter(name, name, "", name == "g" ? 9.81 : 1, {-10, 10}, {-1e12, 1e12},
                                        tr("A constant in the formula."))
                            .onlyIf([name](const Parameters& p) {
                                thread_local std::pair<std::string, std::set<std::string>>
                                    last; // this is asked of every name, for every frame
                                if (last.first != p.choice("acceleration")) {
                                    last = {p.choice("acceleration"), Formula(p.choice("acceleration")).uses};
                                }
                                return last.second.contains(name);
                            }));
    }
    specs.insert(specs.end(), {numberParameter("x0", tr("Start position"), "m", 1.5, {-3, 3}, {-1e9, 1e9},
                                               tr("Where it is at the start."))
                                   .atStart(),
                               numberParameter("v0", tr("Start velocity"), "m/s", 0, {-10, 10}, {-1e9, 1e9},
                                               tr("How fast it is moving at the start."))
                                   .atStart(),
                               timeStepParameter(1.0 / 60), integratorParameter("adaptive")});
    return specs;
}

} // namespace

LessonSpec lesson()
{
    const View view{.graphs = {{{"x"}}, {{"v"}}, {{"kinetic", "energy"}}, {{"v"}, "x"}},
                    .layers = {Layer::Exact, Layer::Velocity},
                    .split = false};
    View unconserved = view;
    unconserved.graphs[2] = {{"kinetic"}};
    View lasting = unconserved;
    lasting.span = 40;
    lasting.speed = 2;
    View brief = unconserved;
    brief.span = 3;
    return {
        .key = "force-law",
        .title = tr("Your own force"),
        .group = tr("Integrators"),
        .summary = tr("Type an acceleration, and see the motion that it makes."),
        .parameters = lawParameters(),
        .signalSpecs = {{"x", tr("Position"), "m", "x_exact"},
                        {"v", tr("Velocity"), "m/s", "v_exact"},
                        {"kinetic", tr("Kinetic energy"), "J/kg"},
                        {"energy", tr("Total energy"), "J/kg"},
                        {"x_exact", tr("Exact position"), "m"},
                        {"v_exact", tr("Exact velocity"), "m/s"},
                        {"error", tr("Position error"), "m"}},
        .presets = {{"cubic", tr("A spring that stiffens")},
                    {"duffing",
                     tr("Duffing's driven double well"),
                     {{"acceleration", "x - x^3 - c*v + f*cos(w*t)"},
                      {"c", 0.3},
                      {"f", 0.5},
                      {"w", 1.2},
                      {"x0", 1.0}},
                     {},
                     lasting},
                    {"van-der-pol",
                     tr("Van der Pol's oscillator"),
                     {{"acceleration", "mu*(1 - x^2)*v - x"}, {"mu", 2.0}},
                     lanesOf("x0", {0.1, 3.0}),
                     lasting},
                    {"drag",
                     tr("A falling body with drag"),
                     {{"acceleration", "-g - c*v*abs(v)"}, {"c", 0.1}, {"x0", 0.0}},
                     {},
                     unconserved},
                    {"stiff",
                     tr("A stiff equation"),
                     {{"acceleration", "-k*x - c*v"}, {"k", 100.0}, {"c", 101.0}, {"dt", 0.025}},
                     lanesOf("integrator", {"explicit-euler", "implicit-euler"}),
                     brief}},
        .view = view,
        .phasePlot = {{"v"}, "x"},
        .handles = {"mass"},
        .lacks = {Layer::Force, Layer::Energy, Layer::Events, Layer::PauseAtHits},
        .trail = {"x"},
        .sceneShare = 0.22,
        .coordinate = {"x", "v"},
        .create = [](const Parameters& p) { return Particle(p); },
        .hasSignal = [](const Parameters& p,
                        const std::string& key) { return key != "energy" || Law(p).isConservative(); },
    };
}

} // namespace timestep::force_law
