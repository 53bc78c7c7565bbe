// A crate pushed along a surface that tilts, with static and kinetic friction. x runs along the surface.

#include "lessons/newton/models.h"

#include "engine/integrate/events.h"
#include "lessons/common/constant_acceleration.h"
#include "lessons/common/drawing.h"
#include "lessons/common/parameters.h"

namespace timestep::newton {
namespace {

struct Slope {
    double mass, push, gravity, staticFriction, kineticFriction;
    Vec2 along; ///< +x, in the scene

    explicit Slope(const Settings& p)
        : mass(p.mass), push(p.force), gravity(p.gravity), staticFriction(p.staticFriction),
          kineticFriction(p.kineticFriction), along(headingInDegrees(-p.incline))
    {
    }

    double normal() const { return mass * gravity * along.x; }
    double drive() const { return push - mass * gravity * along.y; }

    bool canBeHeld() const { return std::abs(drive()) <= staticFriction * normal() * (1 + 1e-14); }

    /// With μk above μs, which no real surface has, a crate could be neither held nor slid.
    bool isInParadox() const { return !canBeHeld() && std::abs(drive()) <= kineticFriction * normal(); }

    /// At rest, friction is whatever holds the crate still, up to μs·N. In motion it is μk·N, against it.
    double friction(double v) const
    {
        if (v == 0 && canBeHeld()) {
            return -drive();
        }
        const double coefficient = isInParadox() && v * drive() >= 0 ? staticFriction : kineticFriction;
        return -std::copysign(coefficient * normal(), v != 0 ? v : drive());
    }

    double acceleration(double v) const { return (drive() + friction(v)) / mass; }
    double kinetic(const State<1>& s) const { return mass * s.v[0] * s.v[0] / 2; }
    double gravitational(const State<1>& s) const { return mass * gravity * along.y * s.x[0]; }

    /// One step, which returns the heat made. Friction must not reverse the crate, so a stop is found inside
    /// the step, and the rest of the step starts from rest.
    double slide(const Method& method, State<1>& s, double dt) const
    {
        const double end = s.t + dt;
        double heat = 0;
        for (Outcome outcome = Outcome::Stopped; outcome == Outcome::Stopped && dt > 0; dt = end - s.t) {
            const double v = s.v[0];
            const double from = s.x[0];
            s.aIsCurrent = false;
            outcome = integrateUntil(method, ConstantAcceleration<1>{Vector<1>(acceleration(v))}, s, dt,
                                     [&](const State<1>& now) { return v != 0 && now.v[0] * v <= 0; });
            heat -= friction(v) * (s.x[0] - from);
            s.v[0] = outcome == Outcome::Stopped ? 0 : s.v[0];
        }
        return heat;
    }
};

class Crate : public Model {
public:
    explicit Crate(const Settings& p)
        : slope_(p), method_(p.integrator), state_{Vector<1>(0.0), Vector<1>(p.v0)}, exact_(state_),
          startEnergy_(energy())
    {
    }

    void step(double t, double dt) override
    {
        if (held_) {
            return;
        }
        const double from = state_.x[0];
        state_.t = exact_.t = t;
        heat_ += slope_.slide(method_, state_, dt);
        work_ += slope_.push * (state_.x[0] - from);
        slope_.slide(Method::Reference, exact_, dt);
        travelled_.include(exact_.x[0]);
    }

    // Tilting the surface, or moving the crate by hand, is work done on it too.
    void set(const Settings& p)
    {
        work_ -= energy();
        slope_ = Slope(p);
        method_ = p.integrator;
        work_ += energy();
    }

    void drag(const Drag& drag) override
    {
        held_ = drag.to.has_value();
        if (held_) {
            work_ -= energy();
            state_ = exact_ = {Vector<1>(dot(*drag.to, slope_.along)), Vector<1>(0.0)};
            work_ += energy();
            travelled_.include(exact_.x[0]);
        }
    }

    void sample(Row& row) const override
    {
        const double v = state_.v[0];
        Report{state_.x[0],
               v,
               held_ ? 0 : slope_.acceleration(v),
               energy(),
               exact_.x[0],
               exact_.v[0],
               slope_.friction(v),
               heat_,
               work_,
               slope_.mass * v,
               0}
            .into(row);
    }

    double magnitude() const override { return state_.magnitude(); }

    void draw(const Viewing& /*viewing*/, Frame& frame) const override
    {
        drawSurface(frame);
        drawFreeBody(frame);
        const double a = slope_.acceleration(state_.v[0]);
        const bool stuck = state_.v[0] == 0 && a == 0;
        frame.notes = {{stuck ? tr("At rest: the forces balance")
                              : tr("a = F/m = {} ÷ {} = {}", quantity(a * slope_.mass, "N"),
                                   quantity(slope_.mass, "kg"), quantity(a, "m/s²")),
                        Note::Style::Strong}};
        if (slope_.isInParadox()) {
            frame.notes.push_back({tr("μk is above μs, so it slides against μs."), Note::Style::Warning});
        }
        const double gravitational = slope_.gravitational(state_);
        frame.energy = {{{tr("gravitational"), gravitational},
                         {tr("kinetic"), slope_.kinetic(state_)},
                         {tr("heat"), heat_, true}},
                        startEnergy_ + work_};
        frame.energy.range =
            roomFor({gravitational, 1.01 * (frame.energy.expected - std::min(0.0, gravitational))}, 100);
    }

private:
    double energy() const { return slope_.kinetic(state_) + slope_.gravitational(state_); }

    void drawSurface(Frame& frame) const
    {
        const Vec2 along = slope_.along;
        const Vec2 up = perpendicular(along);
        const Interval room = roomFor(travelled_, 10);
        const double size = room.size();
        Bounds bounds;
        for (const double x : {room.low - 0.22 * size, room.high + 0.15 * size}) {
            bounds.include(along * x - up * (0.06 * size));
            bounds.include(along * x + up * (0.22 * size));
        }
        const Vec2 at = along * state_.x[0];
        frame.stage = bounds;
        frame.place = {{0, 0.58}, {0, 1}};
        frame.paneShape = {2, 1};
        frame.focus = at;
        // The surface and the crate keep their size on the screen, however far the view has zoomed out.
        constexpr double side = 0.01;
        constexpr double share = 0.14 / side;
        const double tilt = angleOf(along);
        Drawing& surface = frame.addFigure({}, 0, share);
        surface.add(Block{Role::Fixture, up * (-0.15 * side), {200 * side, 0.3 * side}, tilt});
        surface.handles.push_back({"incline", along * (4.5 * side), 0, [](Vec2 end) {
                                       return Parameters{{"incline", -angleOf(end) / degree}};
                                   }});
        frame.addFigure(along * exact_.x[0], tilt, share)
            .add(Block{Role::Ghost, {0, 0.55 * side}, {1.15 * side, 1.1 * side}});

        const double a = slope_.acceleration(state_.v[0]);
        Drawing& crate = frame.addFigure(at, tilt, share);
        crate.add(Block{Role::Body, {0, side / 2}, {side, side}});
        crate.add(Arrow{Role::Velocity,
                        {0, 1.3 * side},
                        {state_.v[0], 0},
                        std::max(5.0, std::abs(exact_.v[0]) / 1.2),
                        "v"});
        crate.add(Arrow{Role::Acceleration, {0, 1.7 * side}, {a, 0}, std::max(3.0, slope_.gravity / 2), "a"});
        crate.add(Arrow{Role::Force, {0, side / 2}, {slope_.mass * a, 0}, forceScale() / 2, tr("net force")});
        crate.handles.push_back({"crate", {0, side / 2}, 0.7 * side});
    }

    double forceScale() const
    {
        return std::max({slope_.mass * slope_.gravity, std::abs(slope_.push),
                         std::abs(slope_.friction(state_.v[0])), 1e-9});
    }

    void drawFreeBody(Frame& frame) const
    {
        const double scale = forceScale();
        const Vec2 along = slope_.along;
        Drawing& card = frame.addInset(tr("Free-body diagram"), {{0.6, 1}, {0, 1}},
                                       {{-1.3 * scale, 1.3 * scale}, {-1.12 * scale, 1.3 * scale}});
        card.add(Block{Role::Tint, {}, Vec2{0.4, 0.4} * scale, angleOf(along)});
        const auto force = [&](const std::string& name, Vec2 vector, Vec2 side) {
            card.add(Arrow{Role::Force, {}, vector});
            if (length(vector) > 1e-9 * scale) {
                card.add(Caption{Role::Force,
                                 vector + Vec2{side.y == 0 ? 0.05 * side.x : 0, side.y * 0.1} * scale,
                                 name + " " + quantity(length(vector), "N"), side});
            }
        };
        // Away from the push, if friction leaves that side free.
        const Vec2 aside{slope_.push > 0 && slope_.friction(state_.v[0]) == 0 ? -1.0 : 1.0, 0};
        force(tr("weight"), {0, -slope_.mass * slope_.gravity}, aside);
        force(tr("normal"), perpendicular(along) * slope_.normal(), aside);
        force(tr("push"), along * slope_.push, {std::copysign(0.5, slope_.push), 1});
        force(tr("friction"), along * slope_.friction(state_.v[0]),
              {std::copysign(0.8, slope_.friction(state_.v[0])), -1});
        card.handles.push_back({"force", along * slope_.push, 0, [along](Vec2 tip) {
                                    return Parameters{{"force", dot(tip, along)}};
                                }});
    }

    Slope slope_;
    Method method_;
    State<1> state_;
    State<1> exact_;
    double startEnergy_;
    double heat_ = 0;
    double work_ = 0;
    Interval travelled_{0, 0};
    bool held_ = false;
};

} // namespace

Simulation makeCrate(const Settings& parameters)
{
    return Crate(parameters);
}

} // namespace timestep::newton
