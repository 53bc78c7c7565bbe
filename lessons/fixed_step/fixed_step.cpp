// The fixed time step: one jump under three game loops. The lesson's clock is the wall clock, and the
// game's own physics runs only when a frame does.

#include "engine/integrate/integrate.h"
#include "engine/sim/lesson_spec.h"
#include "lessons/common/constant_acceleration.h"
#include "lessons/common/drawing.h"
#include "lessons/common/parameters.h"
#include "lessons/fixed_step/monitor.h"
#include "lessons/fixed_step/picture.h"

namespace timestep::fixed_step {
namespace {

class Game : public Model {
public:
    explicit Game(const Parameters& p)
        : dt_(p.number("dt")), speed_(p.number("speed")), state_{Vector<1>(0.0), Vector<1>(speed_)},
          exactStart_(state_), exact_(state_)
    {
        set(p);
        nextFrame_ = monitor_.nextFrame(0, 0);
    }

    void set(const Parameters& p) final
    {
        loop_ = p.choice("loop");
        interpolate_ = p.isOn("interpolate") && loop_ == "fixed";
        mostSteps_ = p.number("most_steps");
        method_ = chosenMethod(p);
        fall_ = {Vector<1>(-p.number("gravity"))};
        state_.aIsCurrent = false;
        exactStart_ = exact_;
        monitor_.set(p);
    }

    void step(double t, double dt) override
    {
        while (nextFrame_ <= t + dt + slack) {
            const double elapsed = nextFrame_ - lastFrame_;
            lastFrame_ = nextFrame_;
            const std::int64_t steps = runFrame(elapsed);
            nextFrame_ = monitor_.nextFrame(lastFrame_, steps);
            frames_.erase(frames_.begin(), frames_.begin() + (frames_.size() < 80 ? 0 : 1));
            frames_.push_back({lastFrame_, nextFrame_, steps});
        }
        now_ = t + dt;
        advanceExact(now_);
    }

    bool advanceExact(double t) override
    {
        exact_ = fall_.exactly(exactStart_, t);
        land(exact_);
        return true;
    }

    void sample(Row& row) const override
    {
        const PastFrame latest = frames_.empty() ? PastFrame{0, nextFrame_, 0} : frames_.back();
        row = {state_.x[0],
               state_.v[0],
               energy(state_),
               shownHeight(),
               latest.end - latest.start,
               static_cast<double>(latest.steps),
               exact_.x[0],
               exact_.v[0],
               energy(exact_)};
    }

    Results results() const override { return {{"apex", apex_}}; }
    double magnitude() const override { return state_.magnitude(); }
    std::size_t heapBytes() const override { return frames_.size() * sizeof(PastFrame); }

    void draw(Frame& frame) const override
    {
        const double gravity = -fall_.value[0];
        const double trueApex = gravity > 0 ? energy(exactStart_) / gravity : 2 * speed_;
        const double top = std::max({trueApex, apex_ / 1.08, 1e-6});
        drawJumper(frame, shownHeight(), exact_.x[0], top);
        frame.add(Path{Role::Guide, {{-0.25 * top, apex_}, {0.25 * top, apex_}}});
        frame.add(Arrow{
            Role::Velocity, {0.18 * top, shownHeight()}, {0, state_.v[0]}, std::max(speed_, 1e-6), "v"});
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
            frame.handles.push_back({"apex", {0.18 * top, speed_ * speed_ / (2 * gravity)}, 0, jumpTo});
        }
        drawStrip(frame, frames_, now_);
        for (const std::string& line : split(code(), '\n')) {
            frame.notes.push_back({line, Note::Style::Code});
        }
        frame.notes.push_back({tr("highest {}", quantity(apex_, "m", 4)), Note::Style::Strong});
        frame.energy = {
            {{tr("gravitational"), gravity * state_.x[0]}, {tr("kinetic"), state_.v[0] * state_.v[0] / 2}},
            energy(exact_),
            {0, 1.2 * speed_ * speed_}};
    }

private:
    static constexpr double slack =
        1e-9; // seconds; times that are equal on paper must not differ by rounding

    /// The three loops. Returns the number of steps taken.
    std::int64_t runFrame(double elapsed)
    {
        if (loop_ != "fixed") {
            stepPhysics(loop_ == "variable" ? elapsed : dt_);
            return 1;
        }
        std::int64_t steps = 0;
        owed_ = std::min(owed_ + elapsed, mostSteps_ > 0 ? mostSteps_ * dt_ : owed_ + elapsed);
        for (; owed_ >= dt_ - slack; ++steps) {
            stepPhysics(dt_);
            owed_ -= dt_;
        }
        return steps;
    }

    /// The same, as a game would write them.
    std::string code() const
    {
        if (loop_ != "fixed") {
            return fmt::format("each frame:\n  step({})\n  draw(y)", loop_ == "variable" ? "elapsed" : "dt");
        }
        return fmt::format(
            "each frame:\n  owed += elapsed{}\n  while owed >= dt:\n    step(dt); owed -= dt\n  draw({})",
            mostSteps_ > 0 ? fmt::format("\n  owed = min(owed, {}*dt)", mostSteps_) : "",
            interpolate_ ? "mix(old, y, owed/dt)" : "y");
    }

    void stepPhysics(double h)
    {
        heightBefore_ = state_.x[0];
        if (state_.x[0] > 0 || state_.v[0] > 0) {
            integrate(method_, fall_, state_, h);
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

    double energy(const State<1>& s) const
    {
        return s.v[0] * s.v[0] / 2 - fall_.value[0] * s.x[0];
    } // of 1 kg
    double shownHeight() const
    {
        return interpolate_ ? std::lerp(heightBefore_, state_.x[0], owed_ / dt_) : state_.x[0];
    }

    double dt_;
    double speed_;
    std::string loop_;
    bool interpolate_ = false;
    double mostSteps_ = 0;
    Method method_;
    ConstantAcceleration<1> fall_;
    Monitor monitor_;
    State<1> state_;
    State<1> exactStart_;
    State<1> exact_;
    double heightBefore_ = 0;
    double apex_ = 0;
    double owed_ = 0; ///< the accumulator: time that has passed and not been stepped
    double now_ = 0;
    double lastFrame_ = 0;
    double nextFrame_ = 0;
    std::vector<PastFrame> frames_;
};

} // namespace

LessonSpec lesson()
{
    const auto isFixed = [](const Parameters& p) { return p.choice("loop") == "fixed"; };
    ParameterSpec timeStep = timeStepParameter(1.0 / 60);
    timeStep.limits = {1e-5, 1}; // a stall's worth of steps, or a step's worth of frames, must be quick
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
        .parameters =
            {
                choiceParameter("loop", tr("Game loop"),
                                {{"per-frame", tr("One step a frame")},
                                 {"variable", tr("Variable step")},
                                 {"fixed", tr("Fixed step")}},
                                tr("How the game turns frames into physics steps.")),
                numberParameter("frame_rate", tr("Frame rate"), "Hz", 60, {10, 240}, {0.1, 10'000},
                                tr("How many frames the machine can draw each second.")),
                timeStep,
                switchParameter("interpolate", tr("Interpolate"), false,
                                tr("Draws between the last two steps, by how much of the next is owed."))
                    .onlyIf(isFixed),
                switchParameter("vsync", tr("Vsync"), false,
                                tr("A finished frame waits for the screen's next refresh.")),
                numberParameter("refresh_rate", tr("Screen refresh"), "Hz", 60, {30, 240}, {1, 10'000},
                                tr("How often the screen shows a new picture."))
                    .onlyIf([](const Parameters& p) { return p.isOn("vsync"); }),
                numberParameter("jitter", tr("Jitter"), "%", 0, {0, 90}, {0, 99},
                                tr("How much longer or shorter a frame can be, at random."))
                    .underMore(),
                numberParameter("stall", tr("Stall"), "s", 0, {0, 1}, {0, 10},
                                tr("One frame, early in the jump, takes this much longer."))
                    .underMore(),
                numberParameter("step_cost", tr("Cost of a step"), "s", 0, {0, 0.03}, {0, 1},
                                tr("How long the machine takes to work one step out."))
                    .underMore(),
                numberParameter("most_steps", tr("Most steps a frame"), "", 0, {0, 10}, {0, 1e6},
                                tr("Time owed beyond this is dropped; 0 for no limit."))
                    .counted()
                    .underMore()
                    .onlyIf(isFixed),
                numberParameter("speed", tr("Jump speed"), "m/s", 8, {0, 15}, {0, 1e6},
                                tr("Straight up, from the ground."))
                    .atStart()
                    .underMore(),
                gravityParameter().underMore(),
                integratorParameter("semi-implicit-euler").underMore(),
                numberParameter(
                    "samples", tr("Looks per step"), "", 1, {1, 20}, {1, 100},
                    tr("How often this lesson looks at the game in each dt. It changes nothing in the game."))
                    .counted()
                    .atStart()
                    .underMore(),
            },
        .signalSpecs =
            {
                {"y", tr("Height"), "m", "y_exact"},
                {"vy", tr("Velocity"), "m/s", "vy_exact"},
                {"energy", tr("Energy of 1 kg"), "J", "energy_exact"},
                {"y_shown", tr("Height as drawn"), "m", "y_exact"},
                {"frame_time", tr("Length of the frame"), "s"},
                {"steps", tr("Steps in the frame"), ""},
                {"y_exact", tr("Exact height"), "m"},
                {"vy_exact", tr("Exact velocity"), "m/s"},
                {"energy_exact", tr("Exact energy"), "J"},
            },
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
        .phasePlot = {{"vy"}, "y"},
        .trail = {"y_shown"},
        .sceneShare = 0.55,
        .coordinate = {"y", "vy"},
        .create = [](const Parameters& p) { return Game(p); },
        .rowInterval = [](const Parameters& p) { return p.number("dt") / p.number("samples"); },
    };
}

} // namespace timestep::fixed_step
