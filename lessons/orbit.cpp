// Orbit: a planet of 1 kg about a fixed star, a = −GM·r/|r|³.

#include "engine/integrate/events.h"
#include "engine/sim/lesson_spec.h"
#include "lessons/common/drawing.h"
#include "lessons/common/parameters.h"

namespace timestep::orbit {
namespace {

double angularMomentum(const State<2>& s)
{
    return s.x[0] * s.v[1] - s.x[1] * s.v[0];
}

struct Star {
    double gm;
    double radius;

    void acceleration(const Vector<2>& x, const Vector<2>& /*v*/, double /*t*/, Vector<2>& a) const
    {
        const double r = length(toVec2(x));
        a = x * (-gm / (r * r * r));
    }
    static bool dependsOnVelocity() { return false; }

    static double kinetic(const State<2>& s) { return s.v.square().sum() / 2; }
    double potential(const State<2>& s) const { return -gm / length(toVec2(s.x)); }
    double energy(const State<2>& s) const { return kinetic(s) + potential(s); }

    /// GM × the eccentricity vector, which points to the orbit's nearest point.
    Vec2 nearSide(const State<2>& s) const
    {
        return -perpendicular(toVec2(s.v)) * angularMomentum(s) + toVec2(s.x) * potential(s);
    }

    /// The true orbit through `s`: r = L² / (GM + GM·e·cos θ), or infinity where it does not go.
    double distanceToward(const State<2>& s, Vec2 way) const
    {
        const double divisor = gm + dot(nearSide(s), way);
        return divisor > 0 ? square(angularMomentum(s)) / divisor : std::numeric_limits<double>::infinity();
    }

    /// One step, which stops at the star's surface. A long step can leap right over the star, so it also
    /// stops on passing the nearest point of an orbit that goes inside.
    Outcome fly(const Method& method, State<2>& s, double h) const
    {
        const bool doomed = (s.x * s.v).sum() <= 0 &&
                            square(angularMomentum(s)) <= radius * (gm + length(nearSide(s))) && gm > 0;
        return integrateUntil(method, *this, s, h, [&](const State<2>& now) {
            return length(toVec2(now.x)) <= radius || (doomed && (now.x * now.v).sum() > 0);
        });
    }
};

class Orbit : public Model {
public:
    explicit Orbit(const Parameters& p)
        : start_{{p.number("radius"), 0}, {0, p.number("speed")}}, star_{p.number("gm"),
                                                                         0.01 * p.number("radius")},
          method_(chosenMethod(p)), state_(start_), exact_(start_)
    {
    }

    void step(double t, double dt) override
    {
        state_.t = t;
        const Outcome outcome = star_.fly(method_, state_, dt);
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
            exactFell_ || t <= exact_.t ? Outcome::Whole : star_.fly(Method::Reference, exact_, t - exact_.t);
        exactFell_ = exactFell_ || outcome == Outcome::Stopped;
        exact_.t = t;
        return outcome != Outcome::Failed;
    }

    void set(const Parameters& p) override
    {
        star_.gm = p.number("gm");
        method_ = chosenMethod(p);
        state_.aIsCurrent = false;
    }

    void sample(Row& row) const override
    {
        row = {state_.x[0],
               state_.x[1],
               state_.v[0],
               state_.v[1],
               star_.energy(state_),
               angularMomentum(state_),
               length(toVec2(state_.x)),
               length(toVec2(state_.v)),
               exact_.x[0],
               exact_.x[1],
               star_.energy(exact_),
               angularMomentum(exact_),
               length(toVec2(exact_.x)),
               length(toVec2(exact_.v)),
               length(toVec2(state_.x - exact_.x))};
    }

    /// Real orbits are larger than any other lesson's blow-up.
    double magnitude() const override { return state_.magnitude() / std::max(1.0, start_.x[0] / 1e6); }

    void draw(Frame& frame) const override
    {
        const double r0 = start_.x[0];
        const Vec2 at = toVec2(state_.x);
        Bounds bounds{{-0.4 * r0, r0}, {-0.7 * r0, 0.7 * r0}};
        bounds.include(visited_);
        Path conic{Role::Ghost};
        const double nearest = angleOf(star_.nearSide(exact_));
        for (int i = -90; i <= 90; ++i) {
            const Vec2 way =
                heading(nearest + pi * portable::sin(i * degree)); // closer together at the far end
            if (const double r = star_.distanceToward(exact_, way); r < 50 * r0) {
                conic.points.push_back(way * r);
                bounds.include(way * std::min(r, 5 * r0));
            }
        }
        frame.stage = framed(bounds, 0.33, r0);
        frame.focus = at;
        frame.add(std::move(conic));
        frame.addDot(Role::Glow, {}, star_.radius, 0.035);
        frame.addDot(Role::Ghost, toVec2(exact_.x), star_.radius / 100, 0.036);
        frame.addDot(Role::Body, at, star_.radius / 100, 0.027);

        const double circling = std::sqrt(std::max(star_.gm, 1e-9) / r0); // the speed of a circular orbit
        Vector<2> a;
        star_.acceleration(state_.x, state_.v, 0, a);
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
            {{tr("gravitational"), star_.potential(state_)}, {tr("kinetic"), Star::kinetic(state_)}},
            star_.energy(exact_),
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

    State<2> start_;
    Star star_;
    Method method_;
    State<2> state_;
    State<2> exact_;
    bool exactFell_ = false;
    Bounds visited_;
};

} // namespace

LessonSpec lesson()
{
    const View view{.graphs = {{{"distance"}}, {{"speed"}}, {{"energy"}}},
                    .layers = {Layer::Exact, Layer::Trail},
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
        .parameters =
            {
                timeStepParameter(0.02),
                numberParameter("speed", tr("Start speed"), "m/s", 1.05, {0, 2}, {-1e9, 1e9},
                                tr("Along +y. √(GM/r) gives a circle, and √2 times that escapes."))
                    .atStart(),
                numberParameter("radius", tr("Start distance"), "m", 1, {0.2, 3}, {1e-6, 1e15},
                                tr("From the star, along +x."))
                    .atStart(),
                numberParameter("gm", tr("Star's pull GM"), "m³/s²", 1, {0.1, 10}, {0, 1e27},
                                tr("The gravitational constant times the star's mass.")),
                integratorParameter("semi-implicit-euler"),
            },
        .signalSpecs =
            {
                {"x", tr("Position x"), "m", "x_exact"},
                {"y", tr("Position y"), "m", "y_exact"},
                {"vx", tr("Velocity vx"), "m/s"},
                {"vy", tr("Velocity vy"), "m/s"},
                {"energy", tr("Energy"), "J", "energy_exact"},
                {"angular_momentum", tr("Angular momentum"), "kg·m²/s", "angular_momentum_exact"},
                {"distance", tr("Distance from the star"), "m", "distance_exact"},
                {"speed", tr("Speed"), "m/s", "speed_exact"},
                {"x_exact", tr("Exact x"), "m"},
                {"y_exact", tr("Exact y"), "m"},
                {"energy_exact", tr("Exact energy"), "J"},
                {"angular_momentum_exact", tr("Exact angular momentum"), "kg·m²/s"},
                {"distance_exact", tr("Exact distance"), "m"},
                {"speed_exact", tr("Exact speed"), "m/s"},
                {"error", tr("Position error"), "m"},
            },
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
        .phasePlot = {{"vx"}, "x"},
        .trail = {"x", "y"},
        .sceneShare = 0.52,
        .coordinate = {"y", "vy", {"x", "vx"}},
        .create = [](const Parameters& p) { return Orbit(p); },
    };
}

} // namespace timestep::orbit
