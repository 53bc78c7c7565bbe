// Two skaters on level ice push each other apart, until their arms are straight.

#include "lessons/newton/models.h"

#include "engine/integrate/events.h"
#include "lessons/common/constant_acceleration.h"
#include "lessons/common/drawing.h"
#include "lessons/common/parameters.h"

namespace timestep::newton {
namespace {

constexpr double armsReach = 0.8; // metres that they move apart while in touch

/// A skater facing along `facing`, with hands `reach` ahead.
void drawSkater(Drawing& figure, Role role, double facing, double reach, double girth)
{
    figure.add(Path{role, {{-0.14, 0.1}, {0, 0.85}, {0.14, 0.1}}, 0.13 * girth});
    figure.add(Path{role, {{0, 0.9}, {0, 1.3}}, 0.3 * girth});
    const double bend = std::sqrt(std::max(0.0, 0.11 - reach * reach / 4));
    figure.add(Path{role, {{0, 1.32}, {facing * reach / 2, 1.32 - bend}, {facing * reach, 1.32}}, 0.09});
    figure.add(Disc{role, {0.02 * facing, 1.64}, 0.14});
    figure.add(Path{Role::Link, {{-0.3, 0.02}, {0.3, 0.02}}, 0.04});
}

/// The first degree of freedom is the skater who goes toward +x, and the second is the other.
class Skaters : public Model {
public:
    explicit Skaters(const Settings& p) { set(p); }

    void set(const Settings& p)
    {
        masses_ = {p.mass, p.otherMass};
        push_ = std::abs(p.force);
        method_ = p.integrator;
    }

    void step(double t, double dt) override
    {
        const double before = std::min(armsReach, gapOf(state_));
        state_.t = exact_.t = t;
        slideApart(method_, state_, dt);
        slideApart(Method::Reference, exact_, dt);
        work_ += push_ * (std::min(armsReach, gapOf(state_)) - before);
    }

    void sample(Row& row) const override
    {
        const Vector<2> momenta = masses_ * state_.v;
        Report{state_.x[0], state_.v[0], law(state_).value[0], kinetic().sum(), exact_.x[0], exact_.v[0], 0,
               0,           work_,       momenta[0],           momenta[1]}
            .into(row);
    }

    double magnitude() const override { return state_.magnitude(); }

    void draw(const Viewing& /*viewing*/, Frame& frame) const override
    {
        const double half = roomFor({0, exact_.x.abs().maxCoeff() + 1}, 3.5).high;
        frame.stage = {{-half, half}, {-0.12 * half, std::max(2.6, 0.5 * half)}};
        frame.add(Block{Role::Fixture, {0, -0.02 * half}, {40 * half, 0.04 * half}});
        const bool touching = gapOf(state_) < armsReach;
        const double reach = 0.25 + std::min(armsReach, gapOf(state_)) / 2;
        for (const int i : {0, 1}) {
            const double away = i == 0 ? 1 : -1;
            Drawing& figure = frame.addFigure({state_.x[i] + 0.25 * away, 0}, 0, 0.1);
            drawSkater(figure, i == 0 ? Role::Part : Role::Second, -away, reach,
                       std::clamp(std::sqrt(masses_[i] / 60), 0.6, 1.7));
            figure.add(Arrow{Role::Velocity,
                             {0, 2},
                             {state_.v[i], 0},
                             std::max(1.0, exact_.v.abs().maxCoeff()),
                             quantity(state_.v[i], "m/s")});
            figure.add(Arrow{Role::Force,
                             {0, 1.1},
                             {touching ? away * push_ : 0, 0},
                             std::max(1.0, push_),
                             quantity(push_, "N")});
            figure.add(Arrow{Role::Acceleration,
                             {0, 0.6},
                             {law(state_).value[i], 0},
                             std::max(1.0, push_ / masses_.minCoeff()),
                             "a"});
            figure.add(Caption{Role::Link, {0, -0.15}, quantity(masses_[i], "kg"), {away, -1}});
        }
        frame.add(Path{Role::Ghost, {{exact_.x[0] + 0.25, 0}, {exact_.x[0] + 0.25, 1.9}}});
        const Vector<2> p = masses_ * state_.v;
        frame.notes = {{tr("momentum: {} and {}, in all {}", quantity(p[1], ""), quantity(p[0], ""),
                           quantity(std::abs(p.sum()) < 1e-9 * p[0] ? 0 : p.sum(), "kg·m/s")),
                        Note::Style::Strong}};
        frame.energy = {{{tr("left skater"), kinetic()[1]}, {tr("right skater"), kinetic()[0]}},
                        work_,
                        roomFor({0, 1.1 * push_ * armsReach}, 1)};
    }

private:
    static double gapOf(const State<2>& s) { return s.x[0] - s.x[1]; }
    Vector<2> kinetic() const { return masses_ * state_.v.square() / 2; }

    /// Equal and opposite forces.
    ConstantAcceleration<2> law(const State<2>& s) const
    {
        const double force = gapOf(s) < armsReach ? push_ : 0;
        return {Vector<2>(force, -force) / masses_};
    }

    void slideApart(const Method& method, State<2>& s, double dt) const
    {
        const double end = s.t + dt;
        const bool touching = gapOf(s) < armsReach;
        s.aIsCurrent = false;
        const auto parted = [&](const State<2>& now) { return touching && gapOf(now) >= armsReach; };
        if (integrateUntil(method, law(s), s, dt, parted) == Outcome::Stopped) {
            s.x += s.v * (end - s.t);
        }
    }

    Vector<2> masses_;
    double push_ = 0;
    Method method_;
    State<2> state_{{0, 0}, {0, 0}};
    State<2> exact_ = state_;
    double work_ = 0;
};

} // namespace

Simulation makeSkaters(const Settings& parameters)
{
    return Skaters(parameters);
}

} // namespace timestep::newton
