// Pong: the match, its players and its keys. The ball's own motion is in court.cpp.

#include "lessons/common/drawing.h"
#include "lessons/common/parameters.h"
#include "lessons/pong/computer.h"
#include "lessons/pong/picture.h"
#include "workbench/lesson/lesson_spec.h"

namespace timestep::pong {
namespace {

constexpr double servePause = 1.2; // seconds

class Match : public Model {
public:
    explicit Match(const Settings& p)
        : court_(p), players_{p.left, p.right}, seed_(chosenSeed(p.seed)), speed_(p.speed),
          winningScore_(static_cast<int>(p.points)), serve_(headingInDegrees(p.angle))
    {
        set(p);
        if (!court_.fits()) {
            finish(0, tr("had no room"));
        } else if (court_.walled[0] && court_.walled[1]) {
            serve();
        }
    }

    void set(const Settings& p)
    {
        court_.set(p);
        naive_ = p.collisions == "naive";
        computer_ = Computer::atLevel(p.difficulty);
    }

    void key(const KeyChange& change) override
    {
        keys_[change.key] = change.down;
        const bool isArrow = change.key == "up" || change.key == "down";
        pointedAt_[sideOfPlayer(isArrow ? 1 : 0)].reset();
    }

    void drag(const Drag& drag) override
    {
        if (drag.to) {
            pointedAt_[sideOfPlayer(drag.to->x < 0 ? 0 : 1)] = drag.to->y;
        } else {
            pointedAt_ = {};
        }
    }

    void step(double t, double dt) override
    {
        if (serveAt_ && t >= *serveAt_ - 1e-9) {
            serve();
        }
        for (const int side : {0, 1}) {
            Paddle& paddle = court_.paddles[side];
            const double reach = std::max(0.0, court_.paddleReach());
            paddle.velocity = (std::clamp(paddle.y + wantedMove(side, dt), -reach, reach) - paddle.y) / dt;
        }
        const Vec2 before = court_.velocity;
        naive_ ? court_.moveNaively(dt) : court_.moveSwept(dt);
        lastBounce_ = court_.velocity != before ? t + dt : lastBounce_;

        const int side = court_.ball.x < 0 ? 0 : 1;
        const bool pastEnd = std::abs(court_.ball.x) > court_.size.x / 2 + Court::thickness + court_.radius;
        if (pastEnd && !court_.walled[side]) {
            concede(side, t + dt);
        } else if (pastEnd ||
                   std::abs(court_.ball.y) > court_.size.y / 2 + Court::thickness + court_.radius) {
            finish(t + dt, tr("tunnelled through a wall"));
        }
    }

    static auto declaredSignals()
    {
        return Signals{
            Signal("x", tr("Position x"), "m", [](auto& m) { return m.court_.ball.x; }),
            Signal("y", tr("Position y"), "m", [](auto& m) { return m.court_.ball.y; }),
            Signal("vx", tr("Velocity vx"), "m/s", [](auto& m) { return m.court_.velocity.x; }),
            Signal("vy", tr("Velocity vy"), "m/s", [](auto& m) { return m.court_.velocity.y; }),
            Signal("energy", tr("Energy of 1 kg"), "J",
                   [](auto& m) { return dot(m.court_.velocity, m.court_.velocity) / 2; }),
            Signal("speed", tr("Speed"), "m/s", [](auto& m) { return length(m.court_.velocity); }),
            Signal("left_paddle", tr("Left paddle"), "m", [](auto& m) { return m.court_.paddles[0].y; })
                .colouredAs(1),
            Signal("right_paddle", tr("Right paddle"), "m", [](auto& m) { return m.court_.paddles[1].y; })
                .colouredAs(2),
        };
    }
    void sample(Row& row) const override { sampleSignals(declaredSignals, *this, row); }

    Results results() const override
    {
        return {{"left_score", score_[0]}, {"right_score", score_[1]}, {"paddle_hits", court_.paddleHits}};
    }
    double magnitude() const override { return std::max(length(court_.ball), length(court_.velocity)); }
    std::optional<double> rewindTime() const override
    {
        return lastPoint_ ? std::optional(*lastPoint_ - 1.5) : std::nullopt;
    }

    void draw(const Viewing& /*viewing*/, Frame& frame) const override
    {
        drawCourt(frame, court_);
        if (!court_.walled[0] || !court_.walled[1]) {
            frame.notes = {{tr("{} : {}", score_[0], score_[1]), Note::Style::Score}};
        }
        if (!court_.fits()) {
            frame.banner = tr("The ball and the paddles do not fit this court");
        } else if (ending()) {
            frame.banner =
                std::ranges::max(score_) < winningScore_ ? tr("It tunnelled through the wall") : verdict();
        }
        if (std::ranges::count(players_, "keys") > 0) {
            frame.handles.push_back({.key = "paddle",
                                     .covers = [](Vec2 /*anywhere*/) { return true; },
                                     .atPointer = true,
                                     .follows = true});
        }
        frame.cues = {{Cue::Kind::Bounce, lastBounce_}};
        if (lastPoint_) {
            const Cue::Kind good = ending() ? Cue::Kind::Win : Cue::Kind::Score;
            frame.cues.push_back(
                {players_[1 - lastConceder_] == "computer" ? Cue::Kind::Miss : good, *lastPoint_});
        }
        const double kinetic = dot(court_.velocity, court_.velocity) / 2;
        frame.energy = {
            {{tr("kinetic"), kinetic}}, serveAt_ ? 0 : speed_ * speed_ / 2, {0, 2 * speed_ * speed_}};
    }

private:
    bool isDown(const std::string& key) const { return keys_.contains(key) && keys_.at(key); }

    /// A lone player's, or of two, that of the one who is at `side`.
    int sideOfPlayer(int side) const { return players_[side] == "keys" ? side : 1 - side; }

    /// One player has both pairs of keys. Two have a pair each.
    double wantedMove(int side, double dt) const
    {
        if (players_[side] == "computer") {
            const double most = computer_.speed * court_.size.y * dt;
            const int rally = court_.paddleHits + 1000 * (score_[0] + score_[1]);
            return std::clamp(computer_.target(court_, side, seed_, rally) - court_.paddles[side].y, -most,
                              most);
        }
        if (players_[side] == "keys" && pointedAt_[side]) {
            const double most = 3 * court_.size.y * dt;
            return std::clamp(*pointedAt_[side] - court_.paddles[side].y, -most, most);
        }
        const bool alone = players_[1 - side] != "keys";
        const auto pressed = [&](const char* letter, const char* arrow) {
            return ((side == 0 || alone) && isDown(letter)) || ((side == 1 || alone) && isDown(arrow)) ? 1
                                                                                                       : 0;
        };
        return players_[side] == "keys"
                   ? (pressed("w", "up") - pressed("s", "down")) * 1.2 * court_.size.y * dt
                   : 0;
    }

    void serve()
    {
        court_.velocity = serve_ * speed_;
        serveAt_.reset();
    }

    void concede(int side, double t)
    {
        const int points = ++score_[1 - side];
        lastPoint_ = t;
        lastConceder_ = side;
        court_.ball = court_.velocity = {};
        court_.bounce.reset();
        serveAt_ = t + servePause;
        serve_ = heading(noise(seed_, -score_[0] - score_[1], -35, 35) * degree) * Court::signOf(side);
        if (points >= winningScore_) {
            finish(t, side == 1 ? tr("was won by the left") : tr("was won by the right"));
        }
    }

    std::string verdict() const
    {
        const int winner = score_[0] > score_[1] ? 0 : 1;
        if ((players_[0] == "keys") != (players_[1] == "keys")) {
            return players_[winner] == "keys" ? tr("You win") : tr("You lose");
        }
        return winner == 0 ? tr("Left wins") : tr("Right wins");
    }

    Court court_;
    std::array<std::string, 2> players_;
    std::uint64_t seed_;
    double speed_;
    int winningScore_;
    Vec2 serve_;
    std::optional<double> serveAt_ = servePause;
    std::optional<double> lastPoint_;
    int lastConceder_ = 0;
    double lastBounce_ = -1;
    std::array<std::optional<double>, 2>
        pointedAt_; ///< the height that each paddle is following the pointer to
    std::array<int, 2> score_{};
    std::map<std::string, bool> keys_;
    Computer computer_{};
    bool naive_ = false;
};

ParameterSpec side(const std::string& key, const std::string& label, const std::string& initial)
{
    ParameterSpec spec = choiceParameter(
        key, label, {{"keys", tr("Player")}, {"computer", tr("Computer")}, {"wall", tr("Wall")}},
        tr("Who guards this end."));
    spec.initial = initial;
    return spec.atStart();
}

int countOf(const Settings& p, const std::string& player)
{
    return (p.left == player ? 1 : 0) + (p.right == player ? 1 : 0);
}

} // namespace

Bindings<Settings> Settings::parameters()
{
    const auto hasPaddle = [](const Settings& p) { return countOf(p, "wall") < 2; };
    ParameterSpec timeStep = timeStepParameter(1.0 / 120);
    timeStep.limits.high = 1;
    return {
        {&Settings::left, side("left", tr("Left"), "keys")},
        {&Settings::right, side("right", tr("Right"), "computer")},
        {&Settings::difficulty,
         choiceParameter("difficulty", tr("Computer's level"),
                         {{"easy", tr("Easy")}, {"normal", tr("Normal")}, {"hard", tr("Hard")}},
                         tr("How fast it moves, and how well it judges."))
             .onlyIf([](const Settings& p) { return countOf(p, "computer") > 0; })},
        {&Settings::speed, numberParameter("speed", tr("Serve speed"), "m/s", 4, {1, 200}, {0, 1e5},
                                           tr("Of the ball at each serve."))
                               .atStart()},
        {&Settings::angle, numberParameter("angle", tr("First serve's angle"), "°", 30, {-180, 180},
                                           {-360, 360}, tr("Anticlockwise from +x."))
                               .atStart()},
        {&Settings::collisions,
         choiceParameter("collisions", tr("Collisions"), {{"swept", tr("Swept")}, {"naive", tr("Naive")}},
                         tr("Swept finds the instant of contact. Naive flips the velocity on overlap."))},
        {&Settings::steer,
         switchParameter("steer", tr("Paddles steer the ball"), true,
                         tr("By their speed and the place of the hit, and they speed it up. Off "
                            "leaves pure reflection."))
             .onlyIf(hasPaddle)},
        {&Settings::points, numberParameter("points", tr("Points to win"), "", 5, {1, 21}, {1, 1000},
                                            tr("The first side to score this many wins."))
                                .counted()
                                .atStart()
                                .underMore()
                                .onlyIf(hasPaddle)},
        {&Settings::paddle, numberParameter("paddle", tr("Paddle length"), "m", 1.1, {0.3, 3}, {0.01, 1000},
                                            tr("Of both paddles."))
                                .atStart()
                                .underMore()
                                .onlyIf(hasPaddle)},
        {&Settings::radius, numberParameter("radius", tr("Ball radius"), "m", 0.1, {0.02, 0.5}, {1e-4, 1000},
                                            tr("Walls meet the ball's edge, not its centre."))
                                .atStart()
                                .underMore()},
        {&Settings::width,
         numberParameter("width", tr("Court width"), "m", 8, {4, 16}, {0.5, 1e4}, tr("From end to end."))
             .atStart()
             .underMore()},
        {&Settings::height,
         numberParameter("height", tr("Court height"), "m", 5, {3, 10}, {0.5, 1e4}, tr("From wall to wall."))
             .atStart()
             .underMore()},
        {&Settings::seed, seedParameter(tr("Match")).onlyIf(hasPaddle)},
        {&Settings::dt, timeStep.underMore()},
    };
}

std::string goal(const Settings& p)
{
    if (countOf(p, "keys") == 0) {
        return tr("Watch the angle in, and the angle out.");
    }
    return countOf(p, "keys") == 1
               ? tr("First to {} wins. Your paddle follows the pointer, or the arrow keys.", p.points)
               : tr("First to {} wins. W and S move the left paddle, and the arrows the right.", p.points);
}

LessonSpec lesson()
{
    const auto onePlayer = [](const Settings& p) { return countOf(p, "keys") == 1; };
    const auto twoPlayers = [](const Settings& p) { return countOf(p, "keys") == 2; };
    const auto anyPlayer = [](const Settings& p) { return countOf(p, "keys") > 0; };
    const View view{.graphs = {{{"x", "y"}}, {{"vx", "vy"}}, {{"energy"}}}, .layers = {Layer::Velocity}};
    const auto slowly = [&](double span, double speed) {
        return View{view.graphs, {Layer::Dots}, true, span, speed, span};
    };
    const Parameters walls{{"left", "wall"}, {"right", "wall"}};
    const auto both = lanesOf("collisions", {"swept", "naive"});
    return {
        .key = "pong",
        .title = tr("Pong"),
        .group = tr("Games"),
        .summary = tr("Angle in, angle out. How does a ball get through a wall?"),
        .parameters = specsOf(Settings::parameters()),
        .signalSpecs = Match::declaredSignals().specs,
        .results = {{"left_score", tr("The left side's points"), ""},
                    {"right_score", tr("The right side's points"), ""},
                    {"paddle_hits", tr("Hits on a paddle"), ""}},
        .presets =
            {
                {"one-player", tr("You against the computer")},
                {"two-players", tr("Two players"), {{"right", "keys"}}},
                {"computer",
                 tr("The computer against itself"),
                 {{"left", "computer"}, {"difficulty", "normal"}}},
                {"reflection",
                 tr("Pure reflection"),
                 walls,
                 {},
                 View{view.graphs, {Layer::Velocity, Layer::Force, Layer::Trail}, true, 5}},
                {"tunnelling", tr("Tunnelling"), walls.with({{"speed", 50.0}, {"dt", 1.0 / 60}}), both,
                 slowly(0.5, 0.05)},
                {"sticking",
                 tr("Sticking in a paddle"),
                 {{"right", "keys"}, {"steer", false}, {"speed", 6.0}, {"angle", 49.0}, {"dt", 1.0 / 60}},
                 both,
                 slowly(2.5, 0.5)},
            },
        .view = view,
        .create = [](const Settings& p) { return Match(p); },
        .display = {.layers = {Layer::Velocity, Layer::Force, Layer::Energy, Layer::Dots},
                    .phasePlot = {{"vx"}, "x"},
                    .trail = {"x", "y"},
                    .arrangement = Arrangement::Stage},
        .interaction = {.handles = {{"paddle"}},
                        .keys = {{"w", tr("left paddle"), twoPlayers},
                                 {"s", tr("left paddle"), twoPlayers},
                                 {"w", tr("paddle"), onePlayer},
                                 {"s", tr("paddle"), onePlayer},
                                 {"up", tr("paddle"), anyPlayer},
                                 {"down", tr("paddle"), anyPlayer}},
                        .isGame = true,
                        .goal = goal},
        .schedule = {.check =
                         [](const Settings& p) {
                             if (!Court(p).fits()) {
                                 throw Refusal(
                                     tr("radius: the ball, and any paddle, must fit the court's width and "
                                        "height with room to move"));
                             }
                         }},
    };
}

} // namespace timestep::pong
