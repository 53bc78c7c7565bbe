#include "lessons/common/drawing.h"
#include "lessons/common/law_model.h"
#include "lessons/common/parameters.h"
#include "lessons/force_law/law.h"
#include "workbench/lesson/lesson_spec.h"
#include "workbench/text/round.h"

namespace timestep::force_law {

namespace {

/// All but the formula and its constants, whose names are the user's.
struct Start {
    double x0, v0, dt;
    Method integrator;

    static Bindings<Start> parameters()
    {
        return {
            {&Start::x0, initialPositionParameter(1.5, 3, tr("Where it is at the start."))},
            {&Start::v0, initialVelocityParameter(tr("How fast it is moving at the start."))},
            {&Start::dt, timeStepParameter(1.0 / 60)},
            {&Start::integrator, integratorParameter("adaptive")},
        };
    }
};

class Particle : public LawModel<Law, 1> {
public:
    explicit Particle(const Parameters& p) : Particle(Law(p), p) { set(p); }

    void set(const Parameters& p)
    {
        follow(Law(p), chosenMethod(p));
        // From x = 0, unless the force has no finite value there.
        const double fromZero =
            law_.isConservative() && std::isfinite(law_.at(0, 0, 0)) ? law_.workAgainst(0, state_.x[0]) : 0;
        potential_ = std::isfinite(fromZero) ? fromZero : 0;
    }

    void step(double t, double dt) override
    {
        const double before = state_.x[0];
        LawModel::step(t, dt);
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
        if (drag.to) {
            potential_ += law_.isConservative() ? law_.workAgainst(state_.x[0], drag.to->x) : 0;
            exactIsLost_ = false;
        }
        hold(drag, [](Vec2 to) { return to.x; });
    }

    static auto declaredSignals()
    {
        return Signals{
            Signal("x", tr("Position"), "m", [](auto& m) { return m.state_.x[0]; }),
            Signal("v", tr("Velocity"), "m/s", [](auto& m) { return m.state_.v[0]; }),
            Signal("kinetic", tr("Kinetic energy"), "J/kg", [](auto& m) { return m.kinetic(); }),
            Signal("energy", tr("Total energy"), "J/kg", [](auto& m) { return m.kinetic() + m.potential_; }),
            Signal("x_exact", tr("Exact position"), "m", [](auto& m) { return m.exact_.x[0]; }),
            Signal("v_exact", tr("Exact velocity"), "m/s", [](auto& m) { return m.exact_.v[0]; }),
            Signal("error", tr("Position error"), "m", [](auto& m) { return m.error()[0]; }),
        };
    }
    void sample(Row& row) const override { sampleSignals(declaredSignals, *this, row); }

    void draw(const Viewing& /*viewing*/, Frame& frame) const override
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
    Particle(const Law& law, const Start& start)
        : LawModel(law, start.integrator, Vector<1>(start.x0), Vector<1>(start.v0)),
          reach_(std::max(1.0, std::abs(start.x0)))
    {
    }

    double kinetic() const { return state_.v[0] * state_.v[0] / 2; }

    double reach_;
    double potential_ = 0;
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
    std::ranges::copy(specsOf(Start::parameters()), std::back_inserter(specs));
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
        .signalSpecs = Particle::declaredSignals().specs,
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
        .create = [](const Parameters& p) { return Particle(p); },
        .display = {.layers = {Layer::Velocity, Layer::Acceleration, Layer::Dots},
                    .phasePlot = {{"v"}, "x"},
                    .trail = {"x"},
                    .wideShare = 0.22},
        .interaction = {.handles = {{"mass"}}},
        .schedule = {.hasSignal =
                         [](const Parameters& p, const std::string& key) {
                             return key != "energy" || Law(p).isConservative();
                         }},
        .lab = Coordinate{"x", "v"},
    };
}

} // namespace timestep::force_law
