// Orbit: a planet of 1 kg about a fixed star, a = −GM·r/|r|³.

#include "lessons/common/drawing.h"
#include "lessons/common/law_model.h"
#include "lessons/common/parameters.h"
#include "lessons/orbit/star.h"
#include "workbench/lesson/lesson_spec.h"

namespace timestep::orbit {
namespace {

struct Settings {
    double dt, speed, radius, gm;
    Method integrator;

    static Bindings<Settings> parameters()
    {
        return {
            {&Settings::dt, timeStepParameter(0.02)},
            {&Settings::speed,
             numberParameter("speed", tr("Initial speed"), "m/s", 1.05, {0, 2}, {-1e9, 1e9},
                             tr("Along +y. √(GM/r) gives a circle, and √2 times that escapes."))
                 .atStart()},
            {&Settings::radius, numberParameter("radius", tr("Initial distance"), "m", 1, {0.2, 3},
                                                {1e-6, 1e15}, tr("From the star, along +x."))
                                    .atStart()},
            {&Settings::gm, numberParameter("gm", tr("Star's pull GM"), "m³/s²", 1, {0.1, 10}, {0, 1e27},
                                            tr("The gravitational constant times the star's mass."))},
            {&Settings::integrator, integratorParameter("semi-implicit-euler")},
        };
    }
};

class Orbit : public LawModel<Star, 2> {
public:
    explicit Orbit(const Settings& p)
        : LawModel({p.gm, 0.01 * p.radius}, p.integrator, {p.radius, 0}, {0, p.speed})
    {
    }

    void step(double t, double dt) override
    {
        state_.t = t;
        const Outcome outcome = law_.fly(method_, state_, dt);
        if (outcome == Outcome::Stopped) {
            finish(state_.t, tr("fell into the star"));
        } else if (outcome == Outcome::Failed) { // so near that an implicit step has no solution
            finish(t, tr("fell too near the star to step"));
        }
        if (outcome != Outcome::Failed && !advanceExact(outcome == Outcome::Whole ? t + dt : state_.t)) {
            fail(t);
        }
        // An ellipse that turns needs room on every side. A planet that is flung out gets none.
        if (const Vec2 at = toVec2(state_.x); length(at) < 1.05 * start_.x[0]) {
            visited_.include(at);
        }
    }

    bool advanceExact(double t) override
    {
        const Outcome outcome =
            exactFell_ || t <= exact_.t ? Outcome::Whole : law_.fly(Method::Reference, exact_, t - exact_.t);
        exactFell_ = exactFell_ || outcome == Outcome::Stopped;
        exact_.t = t;
        return outcome != Outcome::Failed;
    }

    void set(const Settings& p) { follow({p.gm, law_.radius}, p.integrator); }

    static auto declaredSignals()
    {
        return Signals{
            Signal("x", tr("Position x"), "m", [](auto& m) { return m.state_.x[0]; }),
            Signal("y", tr("Position y"), "m", [](auto& m) { return m.state_.x[1]; }),
            Signal("vx", tr("Velocity vx"), "m/s", [](auto& m) { return m.state_.v[0]; }),
            Signal("vy", tr("Velocity vy"), "m/s", [](auto& m) { return m.state_.v[1]; }),
            Signal("energy", tr("Energy"), "J", [](auto& m) { return m.law_.energy(m.state_); }),
            Signal("angular_momentum", tr("Angular momentum"), "kg·m²/s",
                   [](auto& m) { return angularMomentum(m.state_); }),
            Signal("distance", tr("Distance from the star"), "m",
                   [](auto& m) { return length(toVec2(m.state_.x)); }),
            Signal("speed", tr("Speed"), "m/s", [](auto& m) { return length(toVec2(m.state_.v)); }),
            Signal("x_exact", tr("Exact x"), "m", [](auto& m) { return m.exact_.x[0]; }),
            Signal("y_exact", tr("Exact y"), "m", [](auto& m) { return m.exact_.x[1]; }),
            Signal("energy_exact", tr("Exact energy"), "J", [](auto& m) { return m.law_.energy(m.exact_); }),
            Signal("angular_momentum_exact", tr("Exact angular momentum"), "kg·m²/s",
                   [](auto& m) { return angularMomentum(m.exact_); }),
            Signal("distance_exact", tr("Exact distance"), "m",
                   [](auto& m) { return length(toVec2(m.exact_.x)); }),
            Signal("speed_exact", tr("Exact speed"), "m/s",
                   [](auto& m) { return length(toVec2(m.exact_.v)); }),
            Signal("error", tr("Position error"), "m", [](auto& m) { return length(toVec2(m.error())); }),
        };
    }
    void sample(Row& row) const override { sampleSignals(declaredSignals, *this, row); }

    /// Real orbits are larger than any other lesson's blow-up.
    double magnitude() const override { return state_.magnitude() / std::max(1.0, start_.x[0] / 1e6); }

    void draw(const Viewing& /*viewing*/, Frame& frame) const override
    {
        const double r0 = start_.x[0];
        const Vec2 at = toVec2(state_.x);
        Bounds bounds{{-0.4 * r0, r0}, {-0.7 * r0, 0.7 * r0}};
        bounds.include(visited_);
        Path conic{Role::Ghost};
        const double nearest = angleOf(law_.nearSide(exact_));
        for (int i = -90; i <= 90; ++i) {
            const Vec2 way =
                heading(nearest + pi * portable::sin(i * degree)); // closer together at the far end
            if (const double r = law_.distanceToward(exact_, way); r < 50 * r0) {
                conic.points.push_back(way * r);
                bounds.include(way * std::min(r, 5 * r0));
            }
        }
        frame.stage = framed(bounds, 0.33, r0);
        frame.focus = at;
        frame.add(std::move(conic));
        frame.addDot(Role::Glow, {}, law_.radius, 0.035);
        frame.addDot(Role::Ghost, toVec2(exact_.x), law_.radius / 100, 0.036);
        frame.addDot(Role::Body, at, law_.radius / 100, 0.027);

        const double circling = std::sqrt(std::max(law_.gm, 1e-9) / r0); // the speed of a circular orbit
        Vector<2> a;
        law_.acceleration(state_.x, state_.v, 0, a);
        if (ending()) {
            frame.notes = {{tr("Lost at {}:", quantity(ending()->t, "s")), Note::Style::Warning},
                           {ending()->how}};
        } else {
            frame.add(Arrow{Role::Velocity, at, toVec2(state_.v), 1.6 * circling, "v"});
            frame.add(Arrow{Role::Acceleration, at, toVec2(a), 1.5 * circling * circling / r0, "a"});
            frame.add(Arrow{Role::Force, at, toVec2(a), 1.5 * circling * circling / r0, "F"});
        }
        drawLaunch(frame, 0.6 * r0 / circling);
        const double depth = 3 * circling * circling;
        frame.energy = {
            {{tr("gravitational"), law_.potential(state_)}, {tr("kinetic"), Star::kinetic(state_)}},
            law_.energy(exact_),
            {-depth, depth}};
    }

private:
    /// The start, and its velocity as the distance that it would cover in `seconds`.
    void drawLaunch(Frame& frame, double seconds) const
    {
        const Vec2 from = toVec2(start_.x);
        const Vec2 reach = toVec2(start_.v) * seconds;
        frame.add(Arrow{Role::Link, from, reach, 0, "", true});
        frame.handles.push_back({"speed", from + reach, 0, [seconds](Vec2 tip) {
                                     return Parameters{{"speed", tip.y / seconds}};
                                 }});
        frame.handles.push_back({"radius", from, 0, [least = 0.1 * from.x](Vec2 to) {
                                     return Parameters{{"radius", std::max(least, to.x)}};
                                 }});
    }

    State<2> start_ = state_;
    bool exactFell_ = false;
    Bounds visited_;
};

WrittenLaw writtenLaw(const Settings& p)
{
    return WrittenLaw::of(
        fmt::format(
            "GM = {} [m³/s²]\nr = sqrt(x^2 + y^2)\nx'' = -GM/r^3*x\ny'' = -GM/r^3*y\nx(0) = {}\ny'(0) = {}",
            p.gm, p.radius, p.speed),
        {{"x"}, {"y"}}, {{"vx"}, {"vy"}});
}

} // namespace

LessonSpec lesson()
{
    const View view{.graphs = {{{"distance"}}, {{"speed"}}, {{"energy"}}},
                    .layers = {Layer::Exact, Layer::Trail},
                    .split = false,
                    .span = 20,
                    .speed = 2};
    View lasting = view;
    lasting.span = 100;
    lasting.speed = 10;
    return {
        .key = "orbit",
        .title = tr("Orbit"),
        .group = tr("Integrators"),
        .summary = tr("A true orbit closes on itself. Which integrator's does?"),
        .parameters = specsOf(Settings::parameters()),
        .signalSpecs = Orbit::declaredSignals().specs,
        .presets =
            {
                {"out-round-in", tr("Out, round and in"), {}, threeEulers()},
                {"precession", tr("Semi-implicit Euler precesses"), {{"speed", 0.7}, {"dt", 0.04}}, {}, view},
                {"slow-decay",
                 tr("RK4 slowly decays"),
                 {{"speed", 0.8}, {"dt", 0.16}},
                 lanesOf("integrator", {"rk4", "verlet"}),
                 lasting},
                {"escape",
                 tr("Circle, ellipse, escape"),
                 {{"integrator", "adaptive"}},
                 lanesOf("speed", {1.0, 1.2, 1.5})},
                {"falling",
                 tr("Falling into the star"),
                 {{"integrator", "adaptive"}},
                 lanesOf("speed", {0.0, 0.5})},
            },
        .view = view,
        .create = [](const Settings& p) { return Orbit(p); },
        .display = {.phasePlot = {{"vx"}, "x"}, .trail = {"x", "y"}, .arrangement = Arrangement::Tall},
        .lab = Coordinate{"y", "vy", {"x", "vx"}},
        .law = writtenLaw,
    };
}

} // namespace timestep::orbit
