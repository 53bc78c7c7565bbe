// Pendulum: a bob of 1 kg on a light rod, θ″ = −(g/L)·sin θ − c·θ′, beside the small-angle formula.

#include "lessons/common/drawing.h"
#include "lessons/common/law_model.h"
#include "lessons/common/parameters.h"
#include "lessons/common/period_timer.h"
#include "workbench/lesson/lesson_spec.h"
#include "workbench/text/write_number.h"

namespace timestep::pendulum {
namespace {

struct Rod {
    double startAngle, length, gravity, damping, startSpin, dt;
    Method integrator;

    static Bindings<Rod> parameters()
    {
        return {
            {&Rod::startAngle, numberParameter("angle", tr("Initial angle"), "°", 90, {-179, 179},
                                               {-180, 180}, tr("Where it is let go, from straight down."))
                                   .atStart()},
            {&Rod::length, numberParameter("length", tr("Length"), "m", 1, {0.1, 5}, {1e-6, 1e6},
                                           tr("From the pivot to the middle of the bob."))},
            {&Rod::gravity, gravityParameter()},
            {&Rod::damping, numberParameter("damping", tr("Damping"), "1/s", 0, {0, 2}, {0, 1e3},
                                            tr("It slows the swing by this times its angular velocity."))
                                .underMore()},
            {&Rod::startSpin, numberParameter("spin", tr("Initial angular velocity"), "rad/s", 0, {-10, 10},
                                              {-1e4, 1e4}, tr("Anticlockwise, at the start."))
                                  .atStart()
                                  .underMore()},
            {&Rod::dt, timeStepParameter(1.0 / 60).underMore()},
            {&Rod::integrator, integratorParameter("adaptive").underMore()},
        };
    }

    void acceleration(const Vector<1>& angle, const Vector<1>& spin, double /*t*/, Vector<1>& a) const
    {
        a[0] = -gravity / length * portable::sin(angle[0]) - (damping > 0 ? damping * spin[0] : 0);
    }
    bool dependsOnVelocity() const { return damping > 0; }

    Vec2 bob(double angle) const { return Vec2{portable::sin(angle), -portable::cos(angle)} * length; }
    double kinetic(const State<1>& s) const { return square(length * s.v[0]) / 2; }
    double gravitational(const State<1>& s) const
    {
        return 2 * gravity * length * square(portable::sin(s.x[0] / 2));
    }
    double energy(const State<1>& s) const { return kinetic(s) + gravitational(s); }
    double smallAnglePeriod() const { return 2 * pi * std::sqrt(length / gravity); }
};

class Pendulum : public LawModel<Rod, 1> {
public:
    explicit Pendulum(const Rod& p)
        : LawModel(p, p.integrator, Vector<1>(p.startAngle * degree), Vector<1>(p.startSpin))
    {
    }

    void step(double t, double dt) override
    {
        State<1> last{state_.x, state_.v, t};
        const auto watch = [&](const State<1>& now) { timer_.watch(std::exchange(last, now), now); };
        stepWatched(t, dt, watch);
        watch(state_);
    }

    bool advanceExact(double t) override
    {
        if (!held_ && t > exact_.t) { // with sin θ ≈ θ it is a spring
            const double w = std::sqrt(law_.gravity / law_.length);
            const double dt = t - exact_.t;
            const double sineOverW = w > 0 ? portable::sin(w * dt) / w : dt;
            small_ = {small_.x * portable::cos(w * dt) + small_.y * sineOverW,
                      small_.y * portable::cos(w * dt) - small_.x * w * w * sineOverW};
        }
        return LawModel::advanceExact(t);
    }

    void set(const Rod& p)
    {
        follow(p, p.integrator);
        timer_ = {};
    }

    void drag(const Drag& drag) override
    {
        hold(drag, [](Vec2 to) { return portable::atan2(to.x, -to.y); });
        if (held_) {
            small_ = {state_.x[0], 0};
            timer_ = {};
        }
    }

    static auto declaredSignals()
    {
        return Signals{
            Signal("angle", tr("Angle"), "°", [](auto& m) { return m.state_.x[0] / degree; }),
            Signal("spin", tr("Angular velocity"), "rad/s", [](auto& m) { return m.state_.v[0]; }),
            Signal("energy", tr("Energy"), "J", [](auto& m) { return m.law_.energy(m.state_); }),
            Signal("angle_small", tr("Small-angle formula"), "°",
                   [](auto& m) { return m.small_.x / degree; }),
            Signal("x", tr("Position x"), "m", [](auto& m) { return m.law_.bob(m.state_.x[0]).x; }),
            Signal("y", tr("Position y"), "m", [](auto& m) { return m.law_.bob(m.state_.x[0]).y; }),
            Signal("angle_exact", tr("Exact angle"), "°", [](auto& m) { return m.exact_.x[0] / degree; }),
            Signal("spin_exact", tr("Exact angular velocity"), "rad/s",
                   [](auto& m) { return m.exact_.v[0]; }),
            Signal("energy_exact", tr("Exact energy"), "J", [](auto& m) { return m.law_.energy(m.exact_); }),
            Signal("error", tr("Angle error"), "°", [](auto& m) { return m.error()[0] / degree; }),
        };
    }
    void sample(Row& row) const override { sampleSignals(declaredSignals, *this, row); }

    Results results() const override
    {
        return timer_.period() ? Results{{"period", *timer_.period()}} : Results();
    }
    void draw(const Viewing& /*viewing*/, Frame& frame) const override
    {
        const double length = law_.length;
        const double size = frame.sharedSize(length);
        const double angle = state_.x[0];
        const Vec2 bob = law_.bob(angle);
        const Vec2 along = heading(angle);
        const bool risesHigh = law_.energy(exact_) > 1.02 * law_.gravity * length || law_.gravity == 0;
        frame.stage = {{-1.25 * length, 1.25 * length}, {-1.3 * length, (risesHigh ? 1.2 : 0.4) * length}};
        frame.focus = bob;
        frame.add(Path{Role::Guide, {{}, law_.bob(0)}});
        frame.add(Path{Role::Guide, {{}, law_.bob(small_.x) * 0.9}});
        frame.add(Disc{Role::Guide, law_.bob(small_.x), 0.1 * size});
        frame.add(Caption{Role::Guide, law_.bob(small_.x) * (1 + 0.1 * size / length), tr("small-angle"),
                          law_.bob(small_.x) / length});
        frame.add(Path{Role::Link, {{}, bob}, 0.018 * size});
        frame.add(Block{Role::Fixture, {0, 0.03 * size}, {0.3 * size, 0.06 * size}});
        frame.add(Disc{Role::Ghost, law_.bob(exact_.x[0]), 0.125 * size});
        frame.add(Disc{Role::Body, bob, 0.1 * size});
        frame.add(Disc{Role::Ink, {}, 0.022 * size});

        const double g = std::max(law_.gravity, 0.1);
        const Vec2 drag = along * (-law_.damping * length * state_.v[0]);
        const Vec2 inward = -bob / length;
        const Vec2 acceleration =
            along * (-law_.gravity * portable::sin(angle)) + inward * (length * state_.v[0] * state_.v[0]);
        frame.add(Arrow{Role::Velocity, bob, along * (length * state_.v[0]), std::sqrt(2 * g * length), "v"});
        frame.add(Arrow{Role::Acceleration, bob, acceleration + drag, 1.5 * g, "a"});
        frame.add(Arrow{Role::Force, bob, drag, 1.5 * g, tr("drag")});
        frame.add(Arrow{Role::Force, bob, {0, -law_.gravity}, 1.5 * g, tr("weight")});
        frame.add(Arrow{Role::Force, bob, acceleration + Vec2{0, law_.gravity}, 1.5 * g, tr("rod")});
        frame.handles.push_back({"bob", bob, 0.14 * size});

        if (law_.gravity > 0) {
            frame.notes.push_back({tr("2π√(L/g) = {}", withUnit(readoutText(law_.smallAnglePeriod()), "s")),
                                   Note::Style::Muted});
        }
        const auto period = timer_.period();
        frame.notes.push_back(
            {period ? tr("period {}", withUnit(readoutText(*period), "s")) : tr("timing a swing…"),
             Note::Style::Strong});
        frame.energy = {
            {{tr("gravitational"), law_.gravitational(state_)}, {tr("kinetic"), law_.kinetic(state_)}},
            law_.energy(exact_)};
    }

private:
    Vec2 small_{state_.x[0], state_.v[0]}; ///< the small-angle formula's angle and spin
    PeriodTimer timer_;
};

WrittenLaw writtenLaw(const Rod& p)
{
    const std::string damping = p.damping > 0 ? fmt::format(" - c*angle'\nc = {} [1/s]", p.damping) : "";
    return WrittenLaw::of(
        fmt::format("g = {} [m/s²]\nL = {} [m]\nangle'' = -g/L*sin(angle){}\nangle(0) = {}°\nangle'(0) = {}",
                    p.gravity, p.length, damping, p.startAngle, p.startSpin),
        {{"angle", 1 / degree}}, {{"spin"}});
}

} // namespace

LessonSpec lesson()
{
    const GraphSpec phase{{"spin"}, "angle"};
    const View view{.graphs = {{{"angle", "angle_small"}}, {{"spin"}}, {{"energy"}}},
                    .layers = {Layer::Exact, Layer::Velocity, Layer::Energy},
                    .split = false};
    const View portrait{.graphs = {{{"angle"}}, {{"energy"}}, phase}, .layers = view.layers, .split = false};
    return {
        .key = "pendulum",
        .title = tr("Pendulum"),
        .group = tr("Integrators"),
        .summary = tr("The textbook period is for small swings. How wrong is it for large ones?"),
        .parameters = specsOf(Rod::parameters()),
        .signalSpecs = Pendulum::declaredSignals().specs,
        .results = {{"period", tr("The last whole swing's period"), "s"}},
        .presets =
            {
                {"small-and-large", tr("Small and large swings"), {}, lanesOf("angle", {10.0, 90.0})},
                {"phase-portrait",
                 tr("The phase portrait"),
                 {},
                 lanesOf("angle", {30.0, 80.0, 130.0, 175.0}),
                 portrait},
                {"lengths", tr("Four times as long"), {{"angle", 20.0}}, lanesOf("length", {0.5, 2.0})},
                {"three-eulers",
                 tr("Three Eulers"),
                 {{"angle", 120.0}, {"dt", 0.02}},
                 threeEulers(),
                 portrait},
            },
        .view = view,
        .create = [](const Rod& p) { return Pendulum(p); },
        .display = {.phasePlot = phase, .trail = {"x", "y"}, .arrangement = Arrangement::Tall},
        .interaction = {.handles = {{"bob"}}},
        .lab = Coordinate{"angle", "spin", {}, 1 / degree},
        .law = writtenLaw,
    };
}

} // namespace timestep::pendulum
