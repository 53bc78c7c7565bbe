// Pendulum: a bob of 1 kg on a light rod, θ″ = −(g/L)·sin θ, beside the small-angle formula.

#include "engine/integrate/integrate.h"
#include "engine/sim/lesson_spec.h"
#include "engine/text/write_number.h"
#include "lessons/common/drawing.h"
#include "lessons/common/parameters.h"

namespace timestep::pendulum {
namespace {

struct Rod {
    double length;
    double gravity;

    explicit Rod(const Parameters& p) : length(p.number("length")), gravity(p.number("gravity")) {}

    void acceleration(const Vector<1>& angle, const Vector<1>& /*spin*/, double /*t*/, Vector<1>& a) const
    {
        a[0] = -gravity / length * portable::sin(angle[0]);
    }
    static bool dependsOnVelocity() { return false; }

    Vec2 bob(double angle) const { return Vec2{portable::sin(angle), -portable::cos(angle)} * length; }
    double kinetic(const State<1>& s) const { return square(length * s.v[0]) / 2; }
    double gravitational(const State<1>& s) const
    {
        return 2 * gravity * length * square(portable::sin(s.x[0] / 2));
    }
    double energy(const State<1>& s) const { return kinetic(s) + gravitational(s); }
    double smallAnglePeriod() const { return 2 * pi * std::sqrt(length / gravity); }
};

/// Times swings as a person with a stopwatch would: from one pass through the bottom to the next pass the
/// same way.
class PeriodTimer {
public:
    void watch(const State<1>& before, const State<1>& after)
    {
        const double bottom = 2 * pi * std::round((before.x[0] + after.x[0]) / (4 * pi));
        const double from = before.x[0] - bottom;
        const double to = after.x[0] - bottom;
        if ((from < 0) == (to < 0)) {
            return;
        }
        // Bisect the cubic that has the angles and spins of both ends of the step.
        const double h = after.t - before.t;
        Interval part{0, 1};
        for (int i = 0; i < 50; ++i) {
            const double p = part.middle();
            const double angle = from + (to - from) * p * p * (3 - 2 * p) +
                                 h * p * (1 - p) * (before.v[0] * (1 - p) - after.v[0] * p);
            ((angle < 0) == (from < 0) ? part.low : part.high) = p;
        }
        const double t = before.t + h * part.middle();
        auto& same = passes_[to > from ? 0 : 1];
        const auto& opposite = passes_[to > from ? 1 : 0];
        period_ = same && opposite > same ? std::optional(t - *same)
                                          : std::nullopt; // going over the top is no swing
        same = t;
    }

    std::optional<double> period() const { return period_; }

private:
    std::array<std::optional<double>, 2> passes_;
    std::optional<double> period_;
};

class Pendulum : public Model {
public:
    explicit Pendulum(const Parameters& p) : rod_(p), method_(chosenMethod(p))
    {
        release(p.number("angle") * degree);
    }

    void step(double t, double dt) override
    {
        state_.t = t;
        State<1> last = state_;
        const auto watch = [&](const State<1>& now) { timer_.watch(std::exchange(last, now), now); };
        if (!advanceExact(t + dt) || (!held_ && !integrate(method_, rod_, state_, dt, watch))) {
            fail(t);
        }
        watch(state_);
    }

    bool advanceExact(double t) override
    {
        const double h = t - exact_.t;
        if (!held_ && h > 0) {
            // With sin θ ≈ θ it is a spring, and turns steadily about its phase plot.
            const double w = std::sqrt(rod_.gravity / rod_.length);
            const double sineOverW = w > 0 ? portable::sin(w * h) / w : h;
            small_ = {small_.x * portable::cos(w * h) + small_.y * sineOverW,
                      small_.y * portable::cos(w * h) - small_.x * w * w * sineOverW};
        }
        const bool solved = held_ || h <= 0 || integrate(Method::Reference, rod_, exact_, h);
        exact_.t = t;
        return solved;
    }

    void set(const Parameters& p) override
    {
        rod_ = Rod(p);
        method_ = chosenMethod(p);
        state_.aIsCurrent = false;
        timer_ = {};
    }

    void drag(const Drag& drag) override
    {
        held_ = drag.to.has_value();
        if (held_) {
            release(portable::atan2(drag.to->x, -drag.to->y));
        }
    }

    void sample(Row& row) const override
    {
        const Vec2 bob = rod_.bob(state_.x[0]);
        row = {state_.x[0] / degree,
               state_.v[0],
               rod_.energy(state_),
               small_.x / degree,
               bob.x,
               bob.y,
               exact_.x[0] / degree,
               exact_.v[0],
               rod_.energy(exact_),
               (state_.x[0] - exact_.x[0]) / degree};
    }

    Results results() const override
    {
        return timer_.period() ? Results{{"period", *timer_.period()}} : Results();
    }
    double magnitude() const override { return state_.magnitude(); }

    void draw(Frame& frame) const override
    {
        const double length = rod_.length;
        const double size = frame.sharedSize(length);
        const double angle = state_.x[0];
        const Vec2 bob = rod_.bob(angle);
        const Vec2 along = heading(angle);
        const bool risesHigh = rod_.energy(exact_) > 1.02 * rod_.gravity * length || rod_.gravity == 0;
        frame.stage = {{-1.25 * length, 1.25 * length}, {-1.3 * length, (risesHigh ? 1.2 : 0.4) * length}};
        frame.focus = bob;
        frame.add(Path{Role::Guide, {{}, rod_.bob(0)}});
        frame.add(Path{Role::Guide, {{}, rod_.bob(small_.x) * 0.9}});
        frame.add(Disc{Role::Guide, rod_.bob(small_.x), 0.1 * size});
        frame.add(Caption{Role::Guide, rod_.bob(small_.x) * (1 + 0.1 * size / length), tr("small-angle"),
                          rod_.bob(small_.x) / length});
        frame.add(Path{Role::Link, {{}, bob}, 0.018 * size});
        frame.add(Block{Role::Fixture, {0, 0.03 * size}, {0.3 * size, 0.06 * size}});
        frame.add(Disc{Role::Ghost, rod_.bob(exact_.x[0]), 0.125 * size});
        frame.add(Disc{Role::Body, bob, 0.1 * size});
        frame.add(Disc{Role::Ink, {}, 0.022 * size});

        const double g = std::max(rod_.gravity, 0.1);
        const Vec2 inward = -bob / length;
        const Vec2 acceleration =
            along * (-rod_.gravity * portable::sin(angle)) + inward * (length * state_.v[0] * state_.v[0]);
        frame.add(Arrow{Role::Velocity, bob, along * (length * state_.v[0]), std::sqrt(2 * g * length), "v"});
        frame.add(Arrow{Role::Acceleration, bob, acceleration, 1.5 * g, "a"});
        frame.add(Arrow{Role::Force, bob, {0, -rod_.gravity}, 1.5 * g, tr("weight")});
        frame.add(Arrow{Role::Force, bob, acceleration + Vec2{0, rod_.gravity}, 1.5 * g, tr("rod")});
        frame.handles.push_back({"bob", bob, 0.14 * size});

        if (rod_.gravity > 0) {
            frame.notes.push_back({tr("2π√(L/g) = {}", withUnit(readoutText(rod_.smallAnglePeriod()), "s")),
                                   Note::Style::Muted});
        }
        const auto period = timer_.period();
        frame.notes.push_back(
            {period ? tr("period {}", withUnit(readoutText(*period), "s")) : tr("timing a swing…"),
             Note::Style::Strong});
        frame.energy = {
            {{tr("gravitational"), rod_.gravitational(state_)}, {tr("kinetic"), rod_.kinetic(state_)}},
            rod_.energy(exact_)};
    }

private:
    void release(double angle)
    {
        state_ = exact_ = {Vector<1>(angle), Vector<1>(0.0), exact_.t};
        small_ = {angle, 0};
        timer_ = {};
    }

    Rod rod_;
    Method method_;
    State<1> state_{Vector<1>(0.0), Vector<1>(0.0)};
    State<1> exact_ = state_;
    Vec2 small_; ///< the small-angle formula's angle and spin
    PeriodTimer timer_;
    bool held_ = false;
};

} // namespace

LessonSpec lesson()
{
    const GraphSpec phase{{"spin"}, "angle"};
    const View view{.graphs = {{{"angle", "angle_small"}}, {{"spin"}}, {{"energy"}}},
                    .layers = {Layer::Exact, Layer::Velocity, Layer::Energy}};
    const View portrait{.graphs = {{{"angle"}}, {{"energy"}}, phase}, .layers = view.layers, .split = false};
    return {
        .key = "pendulum",
        .title = tr("Pendulum"),
        .group = tr("Integrators"),
        .summary = tr("The textbook period is for small swings. How wrong is it for large ones?"),
        .parameters =
            {
                numberParameter("angle", tr("Start angle"), "°", 90, {-179, 179}, {-180, 180},
                                tr("Where it is let go, at rest, from straight down."))
                    .atStart(),
                numberParameter("length", tr("Length"), "m", 1, {0.1, 5}, {1e-6, 1e6},
                                tr("From the pivot to the middle of the bob.")),
                gravityParameter(),
                timeStepParameter(1.0 / 60).underMore(),
                integratorParameter("adaptive").underMore(),
            },
        .signalSpecs =
            {
                {"angle", tr("Angle"), "°", "angle_exact"},
                {"spin", tr("Angular velocity"), "rad/s", "spin_exact"},
                {"energy", tr("Energy"), "J", "energy_exact"},
                {"angle_small", tr("Small-angle formula"), "°"},
                {"x", tr("Position x"), "m"},
                {"y", tr("Position y"), "m"},
                {"angle_exact", tr("Exact angle"), "°"},
                {"spin_exact", tr("Exact angular velocity"), "rad/s"},
                {"energy_exact", tr("Exact energy"), "J"},
                {"error", tr("Angle error"), "°"},
            },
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
        .phasePlot = phase,
        .handles = {"bob"},
        .trail = {"x", "y"},
        .sceneShare = 0.48,
        .coordinate = {"angle", "spin", {}, 1 / degree},
        .create = [](const Parameters& p) { return Pendulum(p); },
    };
}

} // namespace timestep::pendulum
