#include "lessons/common/drawing.h"
#include "lessons/common/parameters.h"
#include "lessons/common/typed_model.h"
#include "lessons/force_law/law.h"
#include "workbench/lesson/lesson_spec.h"
#include "workbench/text/round.h"

namespace timestep::force_law {

namespace {

class Particle : public TypedModel {
public:
    explicit Particle(const Parameters& p) : Particle(Formula::of(p.choice("acceleration")), p) {}

    void set(const Parameters& p)
    {
        TypedModel::set(p);
        // From x = 0, unless the force has no finite value there.
        const double fromZero = isConservative_ && std::isfinite(accelerationAt(own().law(), 0, 0, 0))
                                    ? workAgainst(own().law(), 0, x())
                                    : 0;
        potential_ = std::isfinite(fromZero) ? fromZero : 0;
    }

    void step(double t, double dt) override
    {
        const double before = x();
        isHeld_ ? holdAt(before, t + dt) : TypedModel::step(t, dt);
        potential_ += isConservative_ ? workAgainst(own().law(), before, x()) : 0;
        reach_ = std::max(reach_, std::abs(exactX()));
    }

    bool advanceExact(double t) override { return !isHeld_ && TypedModel::advanceExact(t); }

    void drag(const Drag& drag) override
    {
        isHeld_ = drag.to.has_value();
        if (drag.to) {
            potential_ += isConservative_ ? workAgainst(own().law(), x(), drag.to->x) : 0;
            holdAt(drag.to->x, own().state().t);
        }
    }

    static auto declaredSignals()
    {
        return Signals{
            Signal("x", tr("Position"), "m", [](auto& m) { return m.x(); }),
            Signal("v", tr("Velocity"), "m/s", [](auto& m) { return m.v(); }),
            Signal("kinetic", tr("Kinetic energy"), "J/kg", [](auto& m) { return m.kinetic(); }),
            Signal("energy", tr("Total energy"), "J/kg", [](auto& m) { return m.kinetic() + m.potential_; }),
            Signal("x_exact", tr("Exact position"), "m", [](auto& m) { return m.exactX(); }),
            Signal("v_exact", tr("Exact velocity"), "m/s", [](auto& m) { return m.exact().state().v[0]; }),
            Signal("error", tr("Position error"), "m", [](auto& m) { return m.x() - m.exactX(); }),
        };
    }

    void sample(Row& row) const override { sampleSignals(declaredSignals, *this, row); }

    void draw(const Viewing& /*viewing*/, Frame& frame) const override
    {
        const double reach = frame.sharedSize(roundUp(1.15 * reach_, {1, 1.5, 2, 3, 5, 7}));
        const double size = 0.06 * reach;
        const double t = own().state().t;
        frame.space = Frame::Space::Line;
        frame.stage = {{-reach, reach}, {-2.2 * size, 2.2 * size}};
        frame.focus = {x(), 0};
        frame.add(Path{Role::Link, {{-100 * reach, 0}, {100 * reach, 0}}});
        frame.add(Disc{Role::Ghost, {exactX(), 0}, 1.2 * size});
        frame.add(Disc{Role::Body, {x(), 0}, size});
        frame.add(Arrow{Role::Velocity, {x(), 1.6 * size}, {v(), 0}, reach, "v"});
        TypedLaw::Values a(1);
        own().law().acceleration(own().state().x, own().state().v, t, a);
        frame.add(Arrow{Role::Acceleration, {x(), -1.6 * size}, {a[0], 0}, reach, "a"});
        frame.handles.push_back({"mass", {x(), 0}, 1.2 * size});
        frame.flow = [law = own().law(), t](Vec2 at) {
            return Vec2{at.y, accelerationAt(law, at.x, at.y, t)};
        };
        addWarnings(frame);
    }

private:
    Particle(const Formula& formula, const Parameters& p)
        : TypedModel(formula.dynamics, p), isConservative_(formula.isConservative),
          reach_(std::max(1.0, std::abs(x())))
    {
        set(p);
    }

    double x() const { return own().state().x[0]; }
    double v() const { return own().state().v[0]; }
    double exactX() const { return exact().state().x[0]; }
    double kinetic() const { return v() * v() / 2; }
    void holdAt(double position, double t)
    {
        place({TypedLaw::Values::Constant(1, position), TypedLaw::Values::Zero(1), t});
    }

    bool isConservative_;
    double reach_;
    double potential_ = 0;
    bool isHeld_ = false;
};

std::vector<ParameterSpec> lawParameters()
{
    ParameterSpec formula{.key = "acceleration",
                          .label = tr("Acceleration"),
                          .initial = "-k*x^3",
                          .help = tr("A formula in x, v and t. Any other letter in it gets a slider."),
                          .restarts = true};
    formula.checkText = [](const std::string& typed) { Formula::of(typed); };
    std::vector<ParameterSpec> specs{formula};
    for (const std::string& name : constantNames()) {
        specs.push_back(numberParameter(name, name, "", name == "g" ? 9.81 : 1, {-10, 10}, {-1e12, 1e12},
                                        tr("A constant in the formula."))
                            .onlyIf([name](const Parameters& p) {
                                return Formula::of(p.choice("acceleration")).uses(name);
                            }));
    }
    specs.insert(specs.end(), {initialPositionParameter(1.5, 3, tr("Where it is at the start.")),
                               initialVelocityParameter(tr("How fast it is moving at the start.")),
                               timeStepParameter(1.0 / 60), integratorParameter("adaptive")});
    return specs;
}

WrittenLaw writtenLaw(const Parameters& p)
{
    const std::shared_ptr<const Dynamics> dynamics = Formula::of(p.choice("acceleration")).dynamics;
    return {{dynamics, &dynamics->equations}, numbersOf(dynamics->equations, p), {{"x"}}, {{"v"}}};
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
                             return key != "energy" || Formula::of(p.choice("acceleration")).isConservative;
                         }},
        .lab = Coordinate{"x", "v"},
        .law = writtenLaw,
    };
}

} // namespace timestep::force_law
