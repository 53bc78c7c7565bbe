// Vectors: a velocity as speed and angle and as components, changed by a constant acceleration.

#include "lessons/common/constant_acceleration.h"
#include "lessons/common/drawing.h"
#include "lessons/common/law_model.h"
#include "lessons/common/parameters.h"
#include "workbench/lesson/lesson_spec.h"
#include "workbench/text/round.h"
#include "workbench/text/write_number.h"

namespace timestep::motion {
namespace {

constexpr double firstFlight = 2.5; // seconds in sight at the start

/// A vector with its components as two sides of a right triangle.
void drawComponents(Drawing& drawing, Vec2 vector, const std::string& x, const std::string& y)
{
    drawing.add(Arrow{Role::Link, {}, {vector.x, 0}, 0, "", true});
    drawing.add(Arrow{Role::Link, {vector.x, 0}, {0, vector.y}, 0, "", true});
    drawing.add(Caption{Role::Link, {vector.x / 2, 0}, x, {0, vector.y < 0 ? 1.0 : -1.0}});
    drawing.add(Caption{Role::Link, {vector.x, vector.y / 2}, y, {vector.x < 0 ? -1.0 : 1.0, 0}});
}

struct Settings {
    double speed, angle, acceleration, gravity, accelerationTurn, dt;
    Method integrator;

    static Bindings<Settings> parameters()
    {
        return {
            {&Settings::speed, numberParameter("speed", tr("Speed"), "m/s", 12, {0, 30}, {0, 1e9},
                                               tr("The length of the velocity at the start."))
                                   .atStart()},
            {&Settings::angle, numberParameter("angle", tr("Angle"), "°", 55, {-180, 180}, {-360, 360},
                                               tr("Its direction, anticlockwise from +x."))
                                   .atStart()},
            {&Settings::acceleration,
             numberParameter("acceleration", tr("Acceleration"), "m/s²", 3, {-10, 10}, {-1e9, 1e9},
                             tr("A steady push along the starting direction."))},
            {&Settings::gravity, gravityParameter()},
            {&Settings::accelerationTurn,
             numberParameter("acceleration_turn", tr("Acceleration's turn"), "°", 0, {-180, 180}, {-360, 360},
                             tr("Turns the push away from the starting direction."))
                 .underMore()},
            {&Settings::dt, timeStepParameter(1.0 / 60).underMore()},
            {&Settings::integrator, integratorParameter("verlet").underMore()},
        };
    }
};

class Throw : public LawModel<ConstantAcceleration<2>, 2> {
public:
    explicit Throw(const Settings& p)
        : LawModel({}, p.integrator, {0, 0}, toVector(headingInDegrees(p.angle) * p.speed)), speed_(p.speed),
          angle_(p.angle), launch_(toVec2(state_.v))
    {
        set(p);
    }

    void set(const Settings& p)
    {
        push_ = headingInDegrees(angle_ + p.accelerationTurn) * p.acceleration;
        gravity_ = p.gravity;
        follow({toVector(push_ + Vec2{0, -gravity_})}, p.integrator);
    }

    void step(double t, double dt) override
    {
        LawModel::step(t, dt);
        fallen_ += gravity_ * dt;
    }

    static auto declaredSignals()
    {
        return Signals{
            Signal("x", tr("Position x"), "m", [](auto& m) { return m.state_.x[0]; }),
            Signal("y", tr("Position y"), "m", [](auto& m) { return m.state_.x[1]; }),
            Signal("vx", tr("Velocity vx"), "m/s", [](auto& m) { return m.state_.v[0]; }),
            Signal("vy", tr("Velocity vy"), "m/s", [](auto& m) { return m.state_.v[1]; }),
            Signal("speed", tr("Speed"), "m/s", [](auto& m) { return length(toVec2(m.state_.v)); }),
            Signal("energy", tr("Energy of 1 kg"), "J", [](auto& m) { return m.energy(m.state_); }),
            Signal("x_exact", tr("Exact x"), "m", [](auto& m) { return m.exact_.x[0]; }),
            Signal("y_exact", tr("Exact y"), "m", [](auto& m) { return m.exact_.x[1]; }),
            Signal("vx_exact", tr("Exact vx"), "m/s", [](auto& m) { return m.exact_.v[0]; }),
            Signal("vy_exact", tr("Exact vy"), "m/s", [](auto& m) { return m.exact_.v[1]; }),
            Signal("energy_exact", tr("Exact energy"), "J", [](auto& m) { return m.energy(m.exact_); }),
        };
    }
    void sample(Row& row) const override { sampleSignals(declaredSignals, *this, row); }

    void draw(const Viewing& /*viewing*/, Frame& frame) const override
    {
        const double horizon =
            firstFlight *
            portable::exp2(std::ceil(portable::log2(std::max(1.0, exact_.t / firstFlight - 0.02))));
        drawFlight(frame, horizon);
        drawLaunch(frame);
        drawSum(frame, horizon);
        frame.energy = {{{tr("gravitational"), gravity_ * state_.x[1]}, {tr("kinetic"), kinetic(state_)}},
                        energy(exact_)};
        frame.energy.range =
            roomFor({std::min(0.0, gravity_ * exact_.x[1]), std::max(kinetic(exact_), energy(exact_))}, 1);
    }

private:
    // For a mass of 1 kg.
    static double kinetic(const State<2>& s) { return s.v.square().sum() / 2; }
    double energy(const State<2>& s) const { return kinetic(s) + gravity_ * s.x[1]; }

    void drawFlight(Frame& frame, double horizon) const
    {
        Path path{Role::Ghost};
        Bounds bounds{{0, 0}, {0, 0}};
        for (int i = 0; i <= 60; ++i) {
            path.points.push_back(
                toVec2(law_.exactly(exactStart_, exactStart_.t + (horizon - exactStart_.t) * i / 60).x));
            bounds.include(path.points.back());
        }
        const Vec2 at = toVec2(state_.x);
        const Vec2 v = toVec2(state_.v);
        const double typical = std::max({speed_, length(v) / 1.2, 1.0});
        frame.stage = framed(bounds, 0.2, 2);
        frame.place = {{0, 0.36}, {0, 1}};
        frame.focus = at;
        frame.add(std::move(path));
        frame.add(Arrow{Role::Velocity, at, v, typical, "v"});
        frame.add(Arrow{Role::Velocity, at, {v.x, 0}, typical, "vx", true});
        frame.add(Arrow{Role::Velocity, at, {0, v.y}, typical, "vy", true});
        frame.add(Arrow{Role::Acceleration, at, toVec2(law_.value), typical, "a + g"});
        frame.add(Arrow{Role::Force, at, toVec2(law_.value), typical, "F"});
        frame.addDot(Role::Body, at, 0.01, 0.03);
    }

    void drawLaunch(Frame& frame) const
    {
        const double reach = std::max({10.0, 1.35 * speed_, 1.15 * length(launch_ + push_)});
        Bounds shown{{0, 0}, {0, 0}};
        shown.include(launch_);
        shown.include(launch_ + push_);
        Drawing& card = frame.addInset(tr("Launch: drag the rings"), {{0.38, 0.68}, {0, 1}},
                                       framed(shown, 0.3, 0.7 * reach));
        const Vec2 way = headingInDegrees(angle_);
        const Vec2 left = perpendicular(way) * (way.x < 0 ? -1 : 1);
        card.add(Arrow{Role::Velocity, {}, launch_});
        if (speed_ > 0) {
            card.add(Caption{Role::Velocity, launch_ * 0.6, quantity(speed_, "m/s"), left});
        }
        if (launch_.x != 0 && launch_.y != 0) { // along an axis, it is its own component
            drawComponents(card, launch_, "vx " + fixedText(launch_.x, 2), "vy " + fixedText(launch_.y, 2));
            card.add(Path{Role::Link, arc({}, 0.14 * reach, 0, std::remainder(angle_, 360) * degree)});
            card.add(Caption{Role::Link, heading(angle_ * degree / 2) * (0.14 * reach), quantity(angle_, "°"),
                             heading(angle_ * degree / 2)});
        }
        card.add(Arrow{Role::Acceleration, launch_, push_});
        card.add(Caption{Role::Acceleration, launch_ + push_ + left * (0.06 * reach),
                         "a " + quantity(length(push_), "m/s²"), left});

        const auto aim = [](Vec2 tip) {
            return Parameters{{"speed", length(tip)}, {"angle", angleOf(tip) / degree}};
        };
        const auto push = [from = launch_, angle = angle_](Vec2 tip) {
            return Parameters{
                {"acceleration", length(tip - from)},
                {"acceleration_turn", std::remainder(angleOf(tip - from) / degree - angle, 360)}};
        };
        card.handles.push_back({"velocity", launch_, 0, aim});
        // With no acceleration its ring would hide the other, so it waits a little way off.
        card.handles.push_back(
            {"acceleration", launch_ + (length(push_) > 0.1 * reach ? push_ : push_ + way * (0.16 * reach)),
             0, push});

        Drawing& unit = frame.addInset(tr("Unit vector: v₀ ÷ speed"), {{0.70, 1}, {0, 0.38}},
                                       {{-1.2, 3.6}, {-1.15, 2.5}});
        unit.add(Disc{Role::Guide, {}, 1});
        unit.add(Arrow{Role::Velocity, {}, speed_ > 0 ? way : Vec2{}});
        unit.add(Caption{Role::Velocity,
                         {1.1, 0},
                         speed_ > 0 ? fmt::format("({}, {})", fixedText(way.x, 3), fixedText(way.y, 3))
                                    : tr("none at rest"),
                         {1, 0}});
    }

    /// Tip to tail: the launch velocity, what the acceleration has added, and what gravity has.
    void drawSum(Frame& frame, double horizon) const
    {
        const Vec2 now = toVec2(state_.v);
        const Vec2 pushed = now + Vec2{0, fallen_};
        Bounds shown{{0, 0}, {0, 0}};
        for (const Vec2 corner :
             {launch_, pushed + push_ * (horizon - exact_.t), toVec2(law_.exactly(exactStart_, horizon).v)}) {
            shown.include(corner);
        }
        shown.y.high += 0.2 * shown.y.size();
        Drawing& card = frame.addInset("v = v₀ + a·t + g·t", {{0.70, 1}, {0.41, 1}}, framed(shown, 0.1, 2));
        const std::array<std::tuple<Vec2, Vec2, const char*>, 3> terms{
            {{{}, launch_, "v₀"}, {launch_, pushed, "a·t"}, {pushed, now, "g·t"}}};
        card.add(Arrow{Role::Velocity, {}, now, 0, "v"});
        for (const auto& [tail, tip, name] : terms) {
            card.add(Arrow{Role::Ink, tail, tip - tail, 0, "", true});
            if (length(tip - tail) > 0.05 * shown.y.size()) {
                card.add(Caption{Role::Ink, (tail + tip) / 2, name,
                                 perpendicular(tip - tail) / length(tip - tail)});
            }
        }
    }

    double speed_;
    double angle_;
    Vec2 launch_;
    Vec2 push_;
    double gravity_ = 0;
    double fallen_ = 0; ///< the downward speed that gravity has added
};

WrittenLaw writtenLaw(const Settings& p)
{
    const Vec2 push = headingInDegrees(p.angle + p.accelerationTurn) * p.acceleration;
    const Vec2 launch = headingInDegrees(p.angle) * p.speed;
    return WrittenLaw::of(fmt::format("push_x = {} [m/s²]\npush_y = {} [m/s²]\ng = {} [m/s²]\nx'' = "
                                      "push_x\ny'' = push_y - g\nx'(0) = {}\ny'(0) = {}",
                                      push.x, push.y, p.gravity, launch.x, launch.y),
                          {{"x"}, {"y"}}, {{"vx"}, {"vy"}});
}

} // namespace

LessonSpec lesson()
{
    const View view{.graphs = {{{"x", "y"}}, {{"vx", "vy"}}, {{"energy"}}},
                    .layers = {Layer::Exact, Layer::Velocity, Layer::Trail},
                    .split = false,
                    .span = firstFlight,
                    .speed = 0.5,
                    .pause = firstFlight};
    return {
        .key = "motion",
        .title = tr("Vectors"),
        .group = tr("Motion"),
        .summary = tr("A speed and an angle, or two components. Which one does gravity change?"),
        .parameters = specsOf(Settings::parameters()),
        .signalSpecs = Throw::declaredSignals().specs,
        .presets =
            {
                {"launch", tr("A launch")},
                {"coasting", tr("No acceleration at all"), {{"acceleration", 0.0}, {"gravity", 0.0}}},
                {"gravity-alone",
                 tr("With and without gravity"),
                 {{"acceleration", 0.0}},
                 lanesOf("gravity", {9.81, 0.0})},
                {"dropped-and-thrown",
                 tr("Dropped and thrown level"),
                 {{"acceleration", 0.0}, {"angle", 0.0}},
                 lanesOf("speed", {12.0, 0.0})},
                {"sideways",
                 tr("A sideways push"),
                 {{"angle", 0.0},
                  {"speed", 8.0},
                  {"acceleration", 5.0},
                  {"acceleration_turn", 90.0},
                  {"gravity", 0.0}}},
                {"three-eulers",
                 tr("Three Eulers, long steps"),
                 {{"acceleration", 0.0}, {"dt", 0.25}},
                 threeEulers()},
            },
        .view = view,
        .create = [](const Settings& p) { return Throw(p); },
        .display = {.phasePlot = {{"vy"}, "y"}, .trail = {"x", "y"}},
        .lab = Coordinate{"y", "vy", {"x", "vx"}},
        .law = writtenLaw,
    };
}

} // namespace timestep::motion
