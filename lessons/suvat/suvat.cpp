// SUVAT: any three of s, u, v, a and t give the other two, and a cart of 1 kg then makes that motion.

#include "lessons/common/constant_acceleration.h"
#include "lessons/common/drawing.h"
#include "lessons/common/law_model.h"
#include "lessons/common/parameters.h"
#include "lessons/suvat/question.h"
#include "workbench/lesson/lesson_spec.h"

namespace timestep::suvat {
namespace {

double kinetic(const State<1>& s)
{
    return s.v[0] * s.v[0] / 2;
}

class Cart : public LawModel<ConstantAcceleration<1>, 1> {
public:
    explicit Cart(const Settings& p) : Cart(p, std::make_shared<Question>(p)) {}

    void set(const Settings& p) { method_ = p.integrator; }

    void step(double t, double dt) override
    {
        const bool last = t + dt >= motion_.t - 1e-9 * dt;
        state_.t = t;
        integrate(method_, law_, state_, last ? motion_.t - t : dt);
        advanceExact(t + dt);
        if (last) {
            finish(motion_.t, tr("ended"));
        }
    }

    bool advanceExact(double t) override { return LawModel::advanceExact(std::min(t, motion_.t)); }

    static auto declaredSignals()
    {
        return Signals{
            Signal("x", tr("Position"), "m", [](auto& m) { return m.state_.x[0]; }),
            Signal("v", tr("Velocity"), "m/s", [](auto& m) { return m.state_.v[0]; }).naming("a", "s"),
            Signal("energy", tr("Kinetic energy of 1 kg"), "J", [](auto& m) { return kinetic(m.state_); }),
            Signal("x_exact", tr("Exact position"), "m", [](auto& m) { return m.exact_.x[0]; }),
            Signal("v_exact", tr("Exact velocity"), "m/s", [](auto& m) { return m.exact_.v[0]; }),
            Signal("energy_exact", tr("Exact energy"), "J", [](auto& m) { return kinetic(m.exact_); }),
            Signal("error", tr("Position error"), "m", [](auto& m) { return m.error()[0]; }),
        };
    }
    void sample(Row& row) const override { sampleSignals(declaredSignals, *this, row); }

    Results results() const override
    {
        const std::vector<Values>& solutions = question_->answer.solutions;
        Results found{{"solutions", static_cast<double>(solutions.size())}};
        for (const char letter : solutions.empty() ? "" : letters) {
            found[{letter}] = solutions[0][letter];
        }
        for (const char letter : std::string_view(solutions.size() > 1 ? "tuv" : "")) {
            found[std::string{letter} + "_2"] = solutions[1][letter];
        }
        return found;
    }

    void draw(const Viewing& /*viewing*/, Frame& frame) const override
    {
        const bool sIsGiven = question_->given[0] == 's';
        const double goal = sIsGiven ? question_->known.s : motion_.s;
        Interval reach{0, 0};
        reach.include(goal);
        for (const double t :
             {motion_.t, motion_.a != 0 ? std::clamp(-motion_.u / motion_.a, 0.0, motion_.t) : 0}) {
            reach.include(law_.exactly(exactStart_, t).x[0]);
        }
        const double unit = frame.sharedSize(reach.size() > 1e-9 ? reach.size() : 10) / 14;
        frame.space = Frame::Space::Line;
        frame.stage = {{reach.low - 1.6 * unit, std::max(reach.high, reach.low + 14 * unit) + 3 * unit},
                       {-0.4 * unit, 3 * unit}};
        frame.focus = {state_.x[0], 0};
        frame.board = question_->board;
        frame.add(Block{Role::Fixture, {reach.middle(), -0.1 * unit}, {60 * unit, 0.2 * unit}});
        if (question_->motion || sIsGiven) {
            drawFlag(frame, goal, unit, sIsGiven);
        }
        drawCart(frame, unit);
        if (const double miss = state_.x[0] - exact_.x[0]; ending() && std::abs(miss) > 1e-9 * unit) {
            frame.notes = {{tr("misses u·t + ½a·t² by {}{}", miss > 0 ? "+" : "", quantity(miss, "m")),
                            Note::Style::Warning}};
        }
        frame.energy = {{{tr("kinetic"), kinetic(state_)}},
                        kinetic(exact_),
                        roomFor({0, 0.55 * std::max(motion_.u * motion_.u, motion_.v * motion_.v)}, 1e-9)};
    }

private:
    Cart(const Settings& p, std::shared_ptr<const Question> question)
        : LawModel({}, p.integrator, Vector<1>(0.0), Vector<1>(question->motion.value_or(Values()).u)),
          question_(std::move(question)), motion_(question_->motion.value_or(Values())),
          adjustable_(!p.practice)
    {
        law_ = {Vector<1>(motion_.a)};
        if (motion_.t == 0) {
            finish(0, tr("ended"));
        }
    }

    void drawFlag(Frame& frame, double s, double unit, bool isGiven) const
    {
        Drawing& flag = frame.addFigure({s, 0}, 0, 0);
        flag.add(Path{Role::Link, {{0, 0}, {0, 2.6 * unit}}});
        flag.add(Area{Role::Link, {{0, 2.6 * unit}, {0.7 * unit, 2.3 * unit}, {0, 2 * unit}}});
        flag.add(Caption{Role::Link, {0, 2.4 * unit}, "s = " + quantity(s, "m", 5), {-1, 0}});
        if (isGiven && adjustable_) {
            frame.handles.push_back({"s", {s, 2.3 * unit}, 0, [](Vec2 to) {
                                         return Parameters{{"s", to.x}};
                                     }});
        }
    }

    void drawCart(Frame& frame, double unit) const
    {
        const double fastest =
            std::max({std::abs(motion_.u), std::abs(motion_.u + motion_.a * motion_.t), 1e-9});
        frame.add(Block{Role::Ghost, {exact_.x[0], 0.7 * unit}, {1.9 * unit, 1.1 * unit}});
        Drawing& cart = frame.addFigure({state_.x[0], 0}, 0, 0);
        cart.add(Block{Role::Body, {0, 0.7 * unit}, {1.6 * unit, 0.8 * unit}});
        for (const double side : {-0.48, 0.48}) {
            cart.add(Disc{Role::Ink, {side * unit, 0.22 * unit}, 0.22 * unit});
        }
        cart.add(Arrow{Role::Velocity, {0, 1.55 * unit}, {state_.v[0], 0}, fastest, "v"});
        cart.add(Arrow{Role::Acceleration,
                       {0, 1.95 * unit},
                       {motion_.a, 0},
                       std::max(1.5 * std::abs(motion_.a), 1e-9),
                       "a"});
        cart.add(
            Arrow{Role::Force, {0, 0.7 * unit}, {motion_.a, 0}, std::max(std::abs(motion_.a), 1e-9), "F"});

        // The starting velocity, as the distance that it would cover in a fifth of the time.
        if (const double lead = motion_.t / 5;
            adjustable_ && question_->given.find('u') != std::string::npos && lead > 0) {
            frame.add(Arrow{Role::Link, {0, 0.7 * unit}, {motion_.u * lead, 0}, 0, "", true});
            frame.add(Caption{Role::Link, {motion_.u * lead, 1.05 * unit}, "u", {0, 1}});
            frame.handles.push_back({"u", {motion_.u * lead, 0.7 * unit}, 0, [lead](Vec2 tip) {
                                         return Parameters{{"u", tip.x / lead}};
                                     }});
        }
    }

    std::shared_ptr<const Question> question_;
    Values motion_;
    bool adjustable_;
};

bool isPractice(const Settings& p)
{
    return p.practice;
}

ParameterSpec givenParameter()
{
    std::vector<Choice> choices;
    for (const std::string& given : givenChoices()) {
        choices.push_back({given, fmt::format("{}, {} and {}", given[0], given[1], given[2])});
    }
    ParameterSpec spec =
        choiceParameter("given", tr("Given"), choices, tr("The three that you know, in any order."));
    spec.respell = [](const std::string& typed) {
        std::string key = lowerCase(typed);
        std::erase_if(key, [](char c) { return c == ' ' || c == ','; });
        std::ranges::stable_sort(key, {}, [](char c) { return letters.find(c); });
        return key;
    };
    return spec.atStart().onlyIf(std::not_fn(isPractice));
}

ParameterSpec known(char letter, const std::string& name, double initial, Interval slider,
                    const std::string& help)
{
    const auto isGiven = [letter](const Settings& p) {
        return !isPractice(p) && p.given.find(letter) != std::string::npos;
    };
    return numberParameter({letter}, name, std::string(unitOf(letter)), initial, slider,
                           {letter == 't' ? 0 : -1e9, 1e9}, help)
        .atStart()
        .onlyIf(isGiven);
}

WrittenLaw writtenLaw(const Settings& p)
{
    const std::optional<Values> motion = Question(p).motion;
    if (!motion) {
        throw Refusal(tr("there is no motion to write a program for until the problem is solved"));
    }
    WrittenLaw law = WrittenLaw::of(
        fmt::format("rate = {} [m/s²]\nx'' = rate\nx'(0) = {}", motion->a, motion->u), {{"x"}}, {{"v"}});
    law.duration = motion->t;
    return law;
}

} // namespace

Bindings<Settings> Settings::parameters()
{
    return {
        {&Settings::given, givenParameter()},
        {&Settings::s,
         known('s', tr("Displacement s"), 28, {-50, 50}, tr("How far from the start it ends."))},
        {&Settings::u, known('u', tr("Initial velocity u"), 3, {-30, 30}, tr("Its velocity at the start."))},
        {&Settings::v, known('v', tr("Final velocity v"), 11, {-30, 30}, tr("Its velocity at the end."))},
        {&Settings::a,
         known('a', tr("Acceleration a"), 2, {-10, 10}, tr("How much its velocity changes each second."))},
        {&Settings::t, known('t', tr("Time t"), 4, {0, 10}, tr("How long the motion lasts."))},
        {&Settings::second, switchParameter("second", tr("Run the second answer"), false,
                                            tr("Where there are two, the cart makes the longer motion."))
                                .atStart()
                                .onlyIf([](const Settings& p) {
                                    return !isPractice(p) && (p.given == "sua" || p.given == "sva");
                                })},
        {&Settings::practice, switchParameter("practice", tr("Practice: set me problems"), false,
                                              tr("Poses a problem, and marks your answer."))
                                  .atStart()},
        {&Settings::answer, numberParameter("answer", tr("Your answer"), "", 0, {-100, 100}, {-1e9, 1e9},
                                            tr("It must be right to half a percent."))
                                .atStart()
                                .onlyIf(isPractice)},
        {&Settings::reveal,
         switchParameter("reveal", tr("Show the working"), false, tr("Gives the answer away."))
             .atStart()
             .onlyIf(isPractice)},
        {&Settings::problem, numberParameter("problem", tr("Problem"), "", 1, {1, 40}, {1, 1e9},
                                             tr("The same number always gives the same problem."))
                                 .counted()
                                 .atStart()
                                 .underMore()
                                 .onlyIf(isPractice)},
        {&Settings::dt, timeStepParameter(1.0 / 60).underMore()},
        {&Settings::integrator, integratorParameter("verlet").underMore()},
    };
}

LessonSpec lesson()
{
    const Parameters thrown{{"given", "sua"}, {"u", 20.0}, {"a", -9.81}};
    return {
        .key = "suvat",
        .title = tr("SUVAT"),
        .group = tr("Motion"),
        .summary = tr("Know three of s, u, v, a and t, and the other two follow."),
        .parameters = specsOf(Settings::parameters()),
        .signalSpecs = Cart::declaredSignals().specs,
        .results =
            {
                {"s", tr("Displacement"), "m"},
                {"u", tr("Initial velocity"), "m/s"},
                {"v", tr("Final velocity"), "m/s"},
                {"a", tr("Acceleration"), "m/s²"},
                {"t", tr("Time"), "s"},
                {"solutions", tr("Number of answers"), ""},
                {"t_2", tr("Time, in the second answer"), "s"},
                {"u_2", tr("Initial velocity, in the second answer"), "m/s"},
                {"v_2", tr("Final velocity, in the second answer"), "m/s"},
            },
        .presets =
            {
                {"speeding-up", tr("Speeding up")},
                {"braking",
                 tr("Braking distance"),
                 {{"given", "uva"}, {"v", 0.0}, {"a", -7.0}},
                 lanesOf("u", {14.0, 28.0})},
                {"two-answers", tr("Two answers: up, and down again"),
                 thrown.with({{"s", 15.0}, {"second", true}})},
                {"no-answer", tr("No answer: out of reach"), thrown.with({{"s", 25.0}})},
                {"three-eulers", tr("Where each Euler lands"), {{"dt", 0.5}}, threeEulers()},
                {"practice", tr("Practice"), {{"practice", true}}},
            },
        .view = {.graphs = {{{"x"}}, {.y = {"v"}, .measured = GraphSpec::wholeRun}, {{"energy"}}},
                 .layers = {Layer::Exact, Layer::Velocity, Layer::Acceleration},
                 .span = 4},
        .create = [](const Settings& p) { return Cart(p); },
        .display = {.phasePlot = {{"v"}, "x"}, .trail = {"x"}, .wideShare = 0.46},
        .interaction = {.actions = {{tr("Next problem"),
                                     [](const Settings& p) {
                                         return Parameters{{"problem", std::fmod(p.problem, 1e9) + 1},
                                                           {"answer", 0.0},
                                                           {"reveal", false}};
                                     },
                                     isPractice}}},
        .schedule = {
            // A problem that is still to be answered has no motion yet, which is not a speed of zero.
            .hasSignal = [](const Settings& p,
                            const std::string& /*key*/) { return !isPractice(p) || Question(p).motion; },
            .check =
                [](const Settings& p) {
                    if (const Question question(p); question.answer.solutions.empty()) {
                        throw Refusal(tr("given {}: {}", question.given, question.answer.objection));
                    }
                },
            .duration = [](const Settings& p) { return Question(p).motion.value_or(Values()).t; }},
        .lab = Coordinate{"x", "v"},
        .law = writtenLaw,
    };
}

} // namespace timestep::suvat
