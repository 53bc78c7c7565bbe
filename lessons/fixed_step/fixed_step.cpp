// The fixed time step: one jump under three game loops. The lesson's clock is the wall clock, and the
// game's own physics runs only when a frame does.

#include "lessons/common/constant_acceleration.h"
#include "lessons/common/drawing.h"
#include "lessons/common/law_model.h"
#include "lessons/common/parameters.h"
#include "lessons/fixed_step/monitor.h"
#include "lessons/fixed_step/picture.h"
#include "workbench/lesson/lesson_spec.h"

namespace timestep::fixed_step {
namespace {

class Game : public LawModel<ConstantAcceleration<1>, 1> {
public:
    explicit Game(const Settings& p) : LawModel({}, p.integrator, Vector<1>(0.0), Vector<1>(p.speed))
    {
        set(p);
        nextFrame_ = monitor_.nextFrame(settings_, 0, 0);
    }

    void set(const Settings& p)
    {
        settings_ = p;
        follow({Vector<1>(-p.gravity)}, p.integrator);
    }

    void step(double t, double dt) override
    {
        while (nextFrame_ <= t + dt + slack) {
            const double elapsed = nextFrame_ - lastFrame_;
            lastFrame_ = nextFrame_;
            const std::int64_t steps = runFrame(elapsed);
            nextFrame_ = monitor_.nextFrame(settings_, lastFrame_, steps);
            frames_.erase(frames_.begin(), frames_.begin() + (frames_.size() < 80 ? 0 : 1));
            frames_.push_back({lastFrame_, nextFrame_, steps});
        }
        now_ = t + dt;
        advanceExact(now_);
    }

    bool advanceExact(double t) override
    {
        LawModel::advanceExact(t);
        land(exact_);
        return true;
    }

    static auto declaredSignals()
    {
        return Signals{
            Signal("y", tr("Height"), "m", [](auto& m) { return m.state_.x[0]; }),
            Signal("vy", tr("Velocity"), "m/s", [](auto& m) { return m.state_.v[0]; }),
            Signal("energy", tr("Energy of 1 kg"), "J", [](auto& m) { return m.energy(m.state_); }),
            Signal("y_shown", tr("Height as drawn"), "m", [](auto& m) { return m.shownHeight(); })
                .against("y_exact"),
            Signal("frame_time", tr("Length of the frame"), "s",
                   [](auto& m) { return m.latest().end - m.latest().start; }),
            Signal("steps", tr("Steps in the frame"), "", [](auto& m) { return m.latest().steps; }),
            Signal("y_exact", tr("Exact height"), "m", [](auto& m) { return m.exact_.x[0]; }),
            Signal("vy_exact", tr("Exact velocity"), "m/s", [](auto& m) { return m.exact_.v[0]; }),
            Signal("energy_exact", tr("Exact energy"), "J", [](auto& m) { return m.energy(m.exact_); }),
        };
    }
    void sample(Row& row) const override { sampleSignals(declaredSignals, *this, row); }

    Results results() const override { return {{"apex", apex_}}; }
    std::size_t heapBytes() const override { return frames_.size() * sizeof(PastFrame); }

    void draw(const Viewing& /*viewing*/, Frame& frame) const override
    {
        const double gravity = -law_.value[0];
        const double trueApex = gravity > 0 ? energy(exactStart_) / gravity : 2 * settings_.speed;
        const double top = std::max({trueApex, apex_ / 1.08, 1e-6});
        drawJumper(frame, shownHeight(), exact_.x[0], top);
        frame.add(Path{Role::Guide, {{-0.25 * top, apex_}, {0.25 * top, apex_}}});
        frame.add(Arrow{Role::Velocity,
                        {0.18 * top, shownHeight()},
                        {0, state_.v[0]},
                        std::max(settings_.speed, 1e-6),
                        "v"});
        frame.add(Arrow{Role::Acceleration,
                        {-0.18 * top, shownHeight()},
                        {0, state_.x[0] > 0 ? -gravity : 0},
                        std::max(gravity, 1e-6),
                        "g"});
        frame.add(
            Arrow{Role::Force, {0, shownHeight()}, {0, -gravity}, std::max(gravity, 1e-6), tr("weight")});
        if (gravity > 0) {
            const auto jumpTo = [gravity](Vec2 to) {
                return Parameters{{"speed", std::sqrt(2 * gravity * std::max(0.0, to.y))}};
            };
            frame.handles.push_back(
                {"apex", {0.18 * top, settings_.speed * settings_.speed / (2 * gravity)}, 0, jumpTo});
        }
        drawStrip(frame, frames_, now_);
        for (const std::string& line : split(code(), '\n')) {
            frame.notes.push_back({line, Note::Style::Code});
        }
        frame.notes.push_back({tr("highest {}", quantity(apex_, "m", 4)), Note::Style::Strong});
        frame.energy = {
            {{tr("gravitational"), gravity * state_.x[0]}, {tr("kinetic"), state_.v[0] * state_.v[0] / 2}},
            energy(exact_),
            {0, 1.2 * settings_.speed * settings_.speed}};
    }

private:
    static constexpr double slack =
        1e-9; // seconds; times that are equal on paper must not differ by rounding

    PastFrame latest() const { return frames_.empty() ? PastFrame{0, nextFrame_, 0} : frames_.back(); }
    bool interpolates() const { return settings_.interpolate && settings_.loop == "fixed"; }

    /// The three loops. Returns the number of steps taken.
    std::int64_t runFrame(double elapsed)
    {
        if (settings_.loop != "fixed") {
            stepPhysics(settings_.loop == "variable" ? elapsed : settings_.dt);
            return 1;
        }
        std::int64_t steps = 0;
        owed_ = std::min(owed_ + elapsed,
                         settings_.mostSteps > 0 ? settings_.mostSteps * settings_.dt : owed_ + elapsed);
        for (; owed_ >= settings_.dt - slack; ++steps) {
            stepPhysics(settings_.dt);
            owed_ -= settings_.dt;
        }
        return steps;
    }

    /// The same, as a game would write them.
    std::string code() const
    {
        if (settings_.loop != "fixed") {
            return fmt::format("each frame:\n  step({})\n  draw(y)",
                               settings_.loop == "variable" ? "elapsed" : "dt");
        }
        return fmt::format(
            "each frame:\n  owed += elapsed{}\n  while owed >= dt:\n    step(dt); owed -= dt\n  draw({})",
            settings_.mostSteps > 0 ? fmt::format("\n  owed = min(owed, {}*dt)", settings_.mostSteps) : "",
            interpolates() ? "mix(old, y, owed/dt)" : "y");
    }

    void stepPhysics(double dt)
    {
        heightBefore_ = state_.x[0];
        if (state_.x[0] > 0 || state_.v[0] > 0) {
            integrate(method_, law_, state_, dt);
            land(state_);
        }
        apex_ = std::max(apex_, state_.x[0]);
    }

    static void land(State<1>& s)
    {
        if (s.x[0] <= 0 && s.v[0] <= 0) {
            s.x[0] = s.v[0] = 0;
        }
    }

    double energy(const State<1>& s) const { return s.v[0] * s.v[0] / 2 - law_.value[0] * s.x[0]; } // of 1 kg
    double shownHeight() const
    {
        return interpolates() ? std::lerp(heightBefore_, state_.x[0], owed_ / settings_.dt) : state_.x[0];
    }

    Settings settings_{};
    Monitor monitor_;
    double heightBefore_ = 0;
    double apex_ = 0;
    double owed_ = 0; ///< the accumulator: time that has passed and not been stepped
    double now_ = 0;
    double lastFrame_ = 0;
    double nextFrame_ = 0;
    std::vector<PastFrame> frames_;
};

} // namespace

Bindings<Settings> Settings::parameters()
{
    const auto isFixed = [](const Settings& p) { return p.loop == "fixed"; };
    ParameterSpec timeStep = timeStepParameter(1.0 / 60);
    timeStep.limits = {1e-5, 1}; // a stall's worth of steps, or a step's worth of frames, must be quick
    return {
        {&Settings::loop, choiceParameter("loop", tr("Game loop"),
                                          {{"per-frame", tr("One step a frame")},
                                           {"variable", tr("Variable step")},
                                           {"fixed", tr("Fixed step")}},
                                          tr("How the game turns frames into physics steps."))},
        {&Settings::frameRate,
         numberParameter("frame_rate", tr("Frame rate"), "Hz", 60, {10, 240}, {0.1, 10'000},
                         tr("How many frames the machine can draw each second."))},
        {&Settings::dt, timeStep},
        {&Settings::interpolate,
         switchParameter("interpolate", tr("Interpolate"), false,
                         tr("Draws between the last two steps, by how much of the next is owed."))
             .onlyIf(isFixed)},
        {&Settings::vsync, switchParameter("vsync", tr("Vsync"), false,
                                           tr("A finished frame waits for the screen's next refresh."))},
        {&Settings::refreshRate, numberParameter("refresh_rate", tr("Screen refresh"), "Hz", 60, {30, 240},
                                                 {1, 10'000}, tr("How often the screen shows a new picture."))
                                     .onlyIf([](const Settings& p) { return p.vsync; })},
        {&Settings::jitter, numberParameter("jitter", tr("Jitter"), "%", 0, {0, 90}, {0, 99},
                                            tr("How much longer or shorter a frame can be, at random."))
                                .underMore()},
        {&Settings::stall, numberParameter("stall", tr("Stall"), "s", 0, {0, 1}, {0, 10},
                                           tr("One frame, early in the jump, takes this much longer."))
                               .underMore()},
        {&Settings::stepCost, numberParameter("step_cost", tr("Cost of a step"), "s", 0, {0, 0.03}, {0, 1},
                                              tr("How long the machine takes to work one step out."))
                                  .underMore()},
        {&Settings::mostSteps,
         numberParameter("most_steps", tr("Most steps a frame"), "", 0, {0, 10}, {0, 1e6},
                         tr("Time owed beyond this is dropped; 0 for no limit."))
             .counted()
             .underMore()
             .onlyIf(isFixed)},
        {&Settings::speed, numberParameter("speed", tr("Jump speed"), "m/s", 8, {0, 15}, {0, 1e6},
                                           tr("Straight up, from the ground."))
                               .atStart()
                               .underMore()},
        {&Settings::gravity, gravityParameter().underMore()},
        {&Settings::integrator, integratorParameter("semi-implicit-euler").underMore()},
        {&Settings::samples,
         numberParameter(
             "samples", tr("Looks per step"), "", 1, {1, 20}, {1, 100},
             tr("How often this lesson looks at the game in each dt. It changes nothing in the game."))
             .counted()
             .atStart()
             .underMore()},
    };
}

LessonSpec lesson()
{
    const View view{
        .graphs = {{{"y"}}, {{"vy"}}, {{"energy"}}}, .layers = {Layer::Exact}, .span = 4, .pause = 4};
    const View slowly{.graphs = {{{"y_shown"}}, {{"frame_time"}}, {{"steps"}}},
                      .layers = view.layers,
                      .span = 2,
                      .speed = 0.25,
                      .pause = 2};
    const auto monitors = lanesOf("frame_rate", {30.0, 60.0, 144.0});
    const auto loops = lanesOf("loop", {"per-frame", "variable", "fixed"});
    const Parameters fixed{{"loop", "fixed"}, {"samples", 4.0}};
    return {
        .key = "fixed-step",
        .title = tr("Fixed time step"),
        .group = tr("Integrators"),
        .summary = tr("The same jump on three monitors. Why does the game break on a faster one?"),
        .parameters = specsOf(Settings::parameters()),
        .signalSpecs = Game::declaredSignals().specs,
        .results = {{"apex", tr("The highest step"), "m"}},
        .presets =
            {
                {"per-frame", tr("One step a frame"), {}, monitors},
                {"variable", tr("A variable step"), {{"loop", "variable"}}, monitors},
                {"fixed", tr("A fixed step"), {{"loop", "fixed"}}, monitors},
                {"three-loops", tr("Three loops at 144 Hz"), {{"frame_rate", 144.0}}, loops},
                {"vsync", tr("Just missing vsync"), fixed.with({{"frame_rate", 55.0}}),
                 lanesOf("vsync", {false, true}), slowly},
                {"jitter",
                 tr("Jitter"),
                 {{"frame_rate", 30.0}, {"jitter", 80.0}, {"samples", 4.0}},
                 loops,
                 slowly},
                {"stall", tr("A stall"), {{"stall", 0.5}}, loops, slowly},
                {"interpolation", tr("Interpolation, off and on"),
                 fixed.with({{"dt", 0.1}, {"samples", 12.0}}), lanesOf("interpolate", {false, true}), slowly},
                {"spiral", tr("The spiral of death"), fixed.with({{"step_cost", 0.02}}),
                 lanesOf("most_steps", {0.0, 3.0}), View{slowly.graphs, view.layers, true, 5, 1, 5}},
            },
        .view = view,
        .create = [](const Settings& p) { return Game(p); },
        .display = {.phasePlot = {{"vy"}, "y"}, .trail = {"y_shown"}},
        .schedule = {.rowInterval = [](const Settings& p) { return p.dt / p.samples; }},
        .lab = Coordinate{"y", "vy"},
    };
}

} // namespace timestep::fixed_step
