// Springs: F = −k·x − c·v, with gravity, a driving force, and chains.

#include "engine/integrate/integrate.h"
#include "lessons/common/drawing.h"
#include "lessons/common/parameters.h"
#include "lessons/spring/picture.h"
#include "workbench/lesson/lesson_spec.h"

namespace timestep::spring {
namespace {

class Springs : public Model {
public:
    explicit Springs(const Settings& p)
        : chain_(p), method_(p.integrator),
          count_(static_cast<int>(p.count)), state_{Column::Zero(count_), Column::Zero(count_)},
          exact_(chain_, count_, p.x0, p.v0)
    {
        state_.x[count_ - 1] = p.x0;
        state_.v[count_ - 1] = p.v0;
        startEnergy_ = chain_.energy(state_);
        expectSwing();
    }

    void step(double t, double dt) override
    {
        state_.t = t;
        State<anySize> last = state_;
        const auto watch = [&](const State<anySize>& now) { keepAccounts(std::exchange(last, now), now); };
        if (!integrate(method_, chain_, state_, dt, watch)) {
            fail(t);
            return;
        }
        exact_.advance(std::max(t, exactTime_), exactTime_ > t + 1e-9 * dt ? t + dt - exactTime_ : dt);
        exactTime_ = t + dt;
        keepAccounts(last, state_);
        swing_.include(exact_.lastPosition());
    }

    bool advanceExact(double t) override
    {
        constexpr int mostModes = 8; // each sample costs every mode its closed form afresh
        if (count_ <= mostModes && t > exactTime_) {
            exact_.advance(exactTime_, t - exactTime_);
            exactTime_ = t;
        }
        return count_ <= mostModes;
    }

    // A slider or a hand that changes the energy has done that much work.
    void set(const Settings& p)
    {
        work_ -= chain_.energy(state_);
        const bool held = chain_.held;
        chain_ = Chain(p);
        chain_.held = held;
        work_ += chain_.energy(state_);
        method_ = p.integrator;
        state_.aIsCurrent = false;
        exact_.set(chain_);
        expectSwing();
    }

    void drag(const Drag& drag) override
    {
        chain_.held = drag.to.has_value();
        state_.aIsCurrent = false;
        exact_.hold(drag.to ? std::optional(-drag.to->y) : std::nullopt);
        if (drag.to) {
            work_ -= chain_.energy(state_);
            state_.x[count_ - 1] = -drag.to->y;
            state_.v[count_ - 1] = 0;
            work_ += chain_.energy(state_);
        } else {
            expectSwing();
        }
    }

    struct Reading {
        double x, v, kinetic, elastic, gravitational, heat, work;
        const Modes& exact;
        double energy() const { return kinetic + elastic + gravitational; }
    };
    static auto declaredSignals()
    {
        return Signals{
            Signal("x", tr("Position, downward"), "m", [](auto& m) { return m.x; }),
            Signal("v", tr("Velocity"), "m/s", [](auto& m) { return m.v; }),
            Signal("energy", tr("Energy"), "J", [](auto& m) { return m.energy(); }),
            Signal("kinetic", tr("Kinetic"), "J", [](auto& m) { return m.kinetic; }),
            Signal("elastic", tr("Elastic"), "J", [](auto& m) { return m.elastic; }),
            Signal("gravitational", tr("Gravitational"), "J", [](auto& m) { return m.gravitational; }),
            Signal("heat", tr("Heat"), "J", [](auto& m) { return m.heat; }),
            Signal("work", tr("Work done"), "J", [](auto& m) { return m.work; }),
            Signal("balance", tr("Energy + heat − work"), "J",
                   [](auto& m) { return m.energy() + m.heat - m.work; }),
            Signal("x_exact", tr("Exact position"), "m", [](auto& m) { return m.exact.lastPosition(); }),
            Signal("v_exact", tr("Exact velocity"), "m/s", [](auto& m) { return m.exact.lastVelocity(); }),
            Signal("energy_exact", tr("Exact energy"), "J", [](auto& m) { return m.exact.energy(); }),
            Signal("error", tr("Position error"), "m", [](auto& m) { return m.x - m.exact.lastPosition(); }),
        };
    }
    void sample(Row& row) const override
    {
        sampleSignals(declaredSignals,
                      Reading{state_.x[count_ - 1], state_.v[count_ - 1], chain_.kinetic(state_),
                              chain_.elastic(state_), chain_.gravitational(state_), heat_, work_, exact_},
                      row);
    }

    Results results() const override
    {
        return {{"natural_frequency", omega()}, {"damping_ratio", dampingRatio()}};
    }
    double magnitude() const override { return state_.magnitude(); }
    std::size_t heapBytes() const override
    {
        return 3 * state_.x.size() * sizeof(double) + exact_.heapBytes();
    }

    void draw(const Viewing& /*viewing*/, Frame& frame) const override
    {
        if (chain_.stiffness > 0) {
            frame.notes = {
                {regime(), Note::Style::Strong},
                {tr("ω₀ = {} ({})", quantity(omega(), "rad/s"), quantity(omega() / (2 * pi), "Hz")),
                 Note::Style::Muted}};
        }
        Interval room = roomFor(swing_, swing_.size() > 1e-9 ? 1e-9 : 1);
        room = 3 * room.low < -room.high ? Interval{-room.magnitude(), room.magnitude()} : room;
        const double widening = frame.sharedSize(room.size()) / room.size();
        drawChain(frame, chain_, state_, exact_, {room.low * widening, room.high * widening});
        const double gravitational = chain_.gravitational(state_);
        frame.energy = {{{tr("gravitational"), gravitational},
                         {tr("elastic"), chain_.elastic(state_)},
                         {tr("kinetic"), chain_.kinetic(state_)},
                         {tr("heat"), heat_, true}},
                        startEnergy_ + work_};
        const double lowest = std::min(gravitational, -chain_.mass * chain_.gravity * count_ * swing_.high);
        frame.energy.range = roomFor({lowest, 1.05 * (frame.energy.expected - lowest)}, 1e-9);
    }

private:
    double omega() const { return std::sqrt(chain_.stiffness / chain_.mass * Modes::slowest(count_)); }
    double dampingRatio() const
    {
        return chain_.damping / chain_.mass * Modes::slowest(count_) / (2 * omega());
    }

    std::string regime() const
    {
        const double ratio = dampingRatio();
        if (ratio == 0) {
            return tr("undamped");
        }
        const std::string side = ratio < 1 ? tr("under-damped") : tr("over-damped");
        return tr("{}, ζ = {}", std::abs(ratio - 1) < 5e-4 ? tr("critically damped") : side,
                  quantity(ratio, "", 4));
    }

    /// Heat and work by Simpson's rule, with the middle's velocity from the cubic through both ends.
    void keepAccounts(const State<anySize>& before, const State<anySize>& after)
    {
        const double h = after.t - before.t;
        if (h <= 0 || (chain_.damping == 0 && chain_.drive == 0)) {
            return;
        }
        const Column middle = (after.x - before.x) * (1.5 / h) - (before.v + after.v) / 4;
        const std::array<const Column*, 3> velocities{&before.v, &middle, &after.v};
        for (int i = 0; i < 3; ++i) {
            const double weight = h * (i == 1 ? 4 : 1) / 6;
            heat_ += weight * chain_.damping * Chain::acrossLinks(*velocities[i]);
            work_ += weight * chain_.driveAt(before.t + h * i / 2) * (*velocities[i])[count_ - 1];
        }
    }

    /// Leaves room for a free swing about where gravity would let it rest.
    void expectSwing()
    {
        const double w = std::max(omega(), 0.1);
        const double rest = chain_.stiffness > 0
                                ? chain_.mass * chain_.gravity / chain_.stiffness * count_ * (count_ + 1) / 2
                                : 0;
        const double driven =
            chain_.drive / chain_.mass / square(std::max(w, chain_.driveFrequency)) / count_;
        const double reach = std::max(std::abs(driven), portable::hypot(exact_.lastPosition() - rest,
                                                                        exact_.lastVelocity() / w / count_));
        swing_.include({rest - reach, rest + reach});
    }

    Chain chain_;
    Method method_;
    int count_;
    State<anySize> state_;
    Modes exact_;
    double exactTime_ = 0;
    double startEnergy_ = 0;
    double heat_ = 0;
    double work_ = 0;
    Interval swing_{0, 0};
};

WrittenLaw writtenLaw(const Settings& p)
{
    if (p.count > 1) {
        throw Refusal(tr("a program is written for one mass, and this chain has {}", p.count));
    }
    const std::string weight = p.gravity != 0 ? fmt::format("g = {} [m/s²]\n", p.gravity) : "";
    const std::string drive =
        p.drive != 0 ? fmt::format("F = {} [N]\nomega = {} [rad/s]\n", p.drive, p.driveFrequency) : "";
    return WrittenLaw::of(
        fmt::format(
            "k = {} [N/m]\nc = {} [N·s/m]\nm = {} [kg]\n{}{}x'' = (-k*x - c*x'{})/m{}\nx(0) = {}\nx'(0) = {}",
            p.stiffness, p.damping, p.mass, weight, drive, drive.empty() ? "" : " + F*cos(omega*t)",
            weight.empty() ? "" : " + g", p.x0, p.v0),
        {{"x"}}, {{"v"}});
}

} // namespace

Bindings<Settings> Settings::parameters()
{
    return {
        {&Settings::stiffness,
         numberParameter("stiffness", tr("Stiffness k"), "N/m", 25, {0.1, 1000}, {0, 1e12},
                         tr("The force with which each spring pulls back, per metre of stretch."))},
        {&Settings::damping,
         numberParameter("damping", tr("Damping c"), "N·s/m", 1, {0, 30}, {0, 1e12},
                         tr("The force against each spring's stretching, per metre per second."))},
        {&Settings::mass, massParameter(1, {0.1, 10})},
        {&Settings::drive, numberParameter("drive", tr("Drive"), "N", 0, {0, 10}, {-1e12, 1e12},
                                           tr("The largest force of a push and pull on the last mass."))},
        {&Settings::driveFrequency, numberParameter("drive_frequency", tr("Drive frequency"), "rad/s", 5,
                                                    {0, 20}, {0, 1e9}, tr("ω in F·cos ωt."))
                                        .onlyIf([](const Settings& p) { return p.drive != 0; })},
        {&Settings::gravity, gravityParameter(0).underMore()},
        {&Settings::count, numberParameter("count", tr("Masses"), "", 1, {1, 1000}, {1, 1000},
                                           tr("How many hang one below another."))
                               .counted()
                               .atStart()
                               .underMore()},
        {&Settings::x0,
         initialPositionParameter(0.5, 2, tr("Of the last mass, downward from its unstretched place."))
             .underMore()},
        {&Settings::v0, initialVelocityParameter(tr("Of the last mass, downward.")).underMore()},
        {&Settings::dt, timeStepParameter(1.0 / 240).underMore()},
        {&Settings::integrator, integratorParameter("adaptive").underMore()},
    };
}

LessonSpec lesson()
{
    const View view{.graphs = {{{"x"}}, {{"v"}}, {{"energy"}}},
                    .layers = {Layer::Exact, Layer::Velocity, Layer::Energy},
                    .span = 5};
    const View lasting{.graphs = view.graphs, .layers = view.layers, .span = 20};
    const View accounts{
        .graphs = {{{"x"}}, {{"kinetic", "elastic", "gravitational"}}, {{"heat", "work", "balance"}}},
        .layers = {Layer::Exact, Layer::Force, Layer::Energy}};
    const View wave{.graphs = view.graphs, .layers = {Layer::Exact}, .span = 20};
    const Parameters driven{{"x0", 0.0}, {"drive", 1.0}};
    return {
        .key = "spring",
        .title = tr("Springs"),
        .group = tr("Springs"),
        .summary = tr("Damp it, drive it, chain it. Which damping settles soonest?"),
        .parameters = specsOf(Settings::parameters()),
        .signalSpecs = Springs::declaredSignals().specs,
        .results = {{"natural_frequency", tr("Natural frequency of the slowest mode"), "rad/s"},
                    {"damping_ratio", tr("Its damping ratio"), ""}},
        .presets =
            {
                {"regimes", tr("Under, critical and over"), {}, lanesOf("damping", {1.0, 10.0, 30.0})},
                {"under", tr("Under-damped"), {{"damping", 0.5}}},
                {"critical", tr("Critically damped"), {{"damping", 10.0}}},
                {"over", tr("Over-damped"), {{"damping", 30.0}}},
                {"resonance", tr("Resonance"), driven.with({{"damping", 0.4}}),
                 lanesOf("drive_frequency", {3.0, 5.0, 7.0}), lasting},
                {"beats",
                 tr("Beats"),
                 driven.with({{"damping", 0.0}, {"drive_frequency", 5.5}}),
                 {},
                 lasting},
                {"accounts",
                 tr("Where the energy goes"),
                 {{"gravity", 9.81}, {"drive", 2.0}, {"drive_frequency", 4.0}, {"x0", 1.0}},
                 {},
                 accounts},
                {"wave",
                 tr("A wave down a chain"),
                 driven.with({{"count", 400.0},
                              {"mass", 0.1},
                              {"stiffness", 1000.0},
                              {"damping", 0.5},
                              {"drive", 10.0},
                              {"drive_frequency", 6.0}}),
                 {},
                 wave},
                {"long-chain", tr("A chain of 1,000, two Eulers"),
                 driven.with({{"count", 1000.0},
                              {"mass", 0.1},
                              {"stiffness", 1000.0},
                              {"damping", 0.0},
                              {"drive", 10.0},
                              {"drive_frequency", 6.0}}),
                 lanesOf("integrator", {"semi-implicit-euler", "implicit-euler"}), wave},
            },
        .view = view,
        .create = [](const Settings& p) { return Springs(p); },
        .display = {.phasePlot = {{"v"}, "x"}, .trail = {"x"}, .arrangement = Arrangement::Tall},
        .interaction = {.handles = {{"mass"}}},
        .lab = Coordinate{"x", "v"},
        .law = writtenLaw,
    };
}

} // namespace timestep::spring
