// Cannon: a ball under gravity, drag and wind. The aim is for the next shot, and firing is an input.

#include "lessons/cannon/flight.h"
#include "lessons/cannon/picture.h"
#include "lessons/common/drawing.h"
#include "lessons/common/parameters.h"
#include "workbench/lesson/lesson_spec.h"
#include "workbench/text/round.h"

namespace timestep::cannon {
namespace {

class Cannon : public Model {
public:
    explicit Cannon(const Settings& p) : air_(p)
    {
        set(p);
        if (p.challenge) {
            challenge_.emplace(chosenSeed(p.seed));
            ball_.state.x = exact_.state.x = toVector(aim_.muzzle());
            rest(0, tr("waited"));
        } else {
            fire();
        }
    }

    void set(const Settings& p)
    {
        air_ = Air(p);
        aim_ = {p.speed, p.angle, p.height};
        restitution_ = p.restitution;
        method_ = p.integrator;
        ball_.state.aIsCurrent = false;
    }

    void key(const KeyChange& change) override
    {
        if (change.down && !(challenge_ && ball_.moving)) {
            fire();
        }
    }

    void step(double t, double dt) override
    {
        now_ = t + dt;
        if (!ball_.moving) {
            ball_.state.v = exact_.state.v = Vector<2>::Zero();
            return;
        }
        const auto wall = challenge_ ? std::optional(challenge_->wall()) : std::nullopt;
        const double bounciness = challenge_ ? 0 : restitution_;
        const bool wasFalling = ball_.state.v[1] < 0;
        if (!ball_.fly(method_, air_, bounciness, wall, now_) ||
            !exact_.fly(Method::Reference, air_, bounciness, wall, now_)) {
            fail(t);
            return;
        }
        addToTrail(!ball_.moving || (wasFalling && ball_.state.v[1] > 0));
        trail_.range = ball_.landing ? std::optional(ball_.landing->x) : std::nullopt;
        if (shots_ == 1) {
            first_ = resultsOf(ball_);
        }
        constexpr double longestChallengeShot = 60; // seconds; without gravity it would never come down
        ball_.moving = ball_.moving && !(challenge_ && now_ - firedAt_ > longestChallengeShot);
        if (!ball_.moving) {
            stop();
        }
    }

    static auto declaredSignals()
    {
        return Signals{
            Signal("x", tr("Distance"), "m", [](auto& m) { return m.ball_.state.x[0]; }),
            Signal("y", tr("Height"), "m", [](auto& m) { return m.ball_.state.x[1]; }),
            Signal("vx", tr("Velocity vx"), "m/s", [](auto& m) { return m.ball_.state.v[0]; }),
            Signal("vy", tr("Velocity vy"), "m/s", [](auto& m) { return m.ball_.state.v[1]; }),
            Signal("energy", tr("Energy"), "J", [](auto& m) { return m.energy(m.ball_.state); }),
            Signal("speed", tr("Speed"), "m/s", [](auto& m) { return length(toVec2(m.ball_.state.v)); }),
            Signal("x_exact", tr("Exact distance"), "m", [](auto& m) { return m.exact_.state.x[0]; }),
            Signal("y_exact", tr("Exact height"), "m", [](auto& m) { return m.exact_.state.x[1]; }),
            Signal("vy_exact", tr("Exact vy"), "m/s", [](auto& m) { return m.exact_.state.v[1]; }),
            Signal("energy_exact", tr("Exact energy"), "J", [](auto& m) { return m.energy(m.exact_.state); }),
        };
    }
    void sample(Row& row) const override { sampleSignals(declaredSignals, *this, row); }

    Results results() const override { return challenge_ ? Results{{"score", challenge_->score()}} : first_; }
    double magnitude() const override { return ball_.state.magnitude(); }
    std::size_t heapBytes() const override { return trail_.bytes(); }
    std::optional<double> rewindTime() const override { return firedAt_ - 0.05; }

    void draw(const Viewing& viewing, Frame& frame) const override
    {
        const std::vector<Vec2> vacuum = vacuumPath(ball_.moving ? firedWith_ : aim_, air_.gravity);
        frame.stage = stage(vacuum);
        frame.isIdle = shots_ == 0;
        frame.focus = toVec2(ball_.state.x);
        drawLandscape(frame, air_.wind);
        if (challenge_) {
            drawChallenge(viewing, frame);
        } else {
            frame.add(Path{Role::Guide, vacuum});
            frame.add(Caption{Role::Guide,
                              vacuum[vacuum.size() * 2 / 3],
                              air_.dependsOnVelocity() ? tr("with no air") : "",
                              {1, 1}});
        }
        trail_.draw(frame, Role::Part);
        for (const auto& earlier : earlier_) {
            earlier->draw(frame, Role::Tint);
        }
        drawCannon(frame, aim_, !viewing.isOverlaid);
        if (shots_ > 0) {
            drawBall(frame);
            addCues(frame);
        }
    }

private:
    double kinetic(const State<2>& s) const { return air_.mass * s.v.square().sum() / 2; }
    double gravitational(const State<2>& s) const { return air_.mass * air_.gravity * s.x[1]; }
    double energy(const State<2>& s) const { return kinetic(s) + gravitational(s); }

    Results resultsOf(const Flight& flight) const
    {
        Results found = flight.landing ? Results{{"range", flight.landing->x},
                                                 {"flight_time", flight.landing->t - firedAt_}}
                                       : Results();
        if (flight.apex) {
            found["apex"] = *flight.apex;
        }
        return found;
    }

    void fire()
    {
        constexpr std::size_t mostTrails = 10;
        if (shots_++ > 0) {
            earlier_.insert(earlier_.begin(), std::make_shared<Trail>(std::exchange(trail_, {})));
            earlier_.resize(std::min(earlier_.size(), mostTrails));
        }
        ball_ = {};
        ball_.state = {toVector(aim_.muzzle()), toVector(aim_.velocity()), now_};
        ball_.moving = true;
        exact_ = ball_;
        firedAt_ = now_;
        firedWith_ = aim_;
        firedEnergy_ = energy(ball_.state);
        addToTrail(true);
        wake();
    }

    void addToTrail(bool always)
    {
        trail_.add({ball_.state.t - firedAt_, toVec2(ball_.state.x), toVec2(ball_.state.v)}, always);
    }

    void stop()
    {
        if (challenge_) {
            beforeShot_ = challenge_;
            lastWasHit_ = challenge_->judge(trail_.range);
        }
        if (challenge_ && challenge_->isOver()) {
            finish(ball_.state.t, challenge_->isWon() ? tr("won") : tr("ran out of shots"));
        } else {
            rest(ball_.state.t, tr("landed"));
        }
    }

    /// Room for every shot in sight, and with little air for the coming one too.
    Bounds stage(const std::vector<Vec2>& vacuum) const
    {
        Bounds seen{{0, challenge_ ? 95.0 : 0}, {0, std::max(challenge_ ? 30.0 : 0, aim_.height)}};
        const bool slowedLittle =
            length(air_.drag(aim_.velocity())) < 3 * air_.mass * air_.gravity || !air_.dependsOnVelocity();
        for (const Vec2 point : vacuum) {
            seen.include(slowedLittle && !challenge_ ? point : Vec2{});
        }
        seen.include(challenge_ ? Bounds() : trail_.bounds());
        for (const auto& earlier : earlier_) {
            seen.include(challenge_ ? Bounds() : earlier->bounds());
        }
        const double size = std::max({seen.x.size(), 2 * seen.y.size(), 1.0});
        const double step = roundUp(size / 12);
        const auto outward = [&](double value) { return std::ceil(value / step) * step; };
        return {{-outward(-seen.x.low) - step, std::max(outward(seen.x.high), 4 * step) + step},
                {-0.6 * step, outward(seen.y.high) + (aim_.height > 0 ? 2 : 1) * step}};
    }

    /// A target that has been hit stays for a moment, or until the aim is moved.
    void drawChallenge(const Viewing& viewing, Frame& frame) const
    {
        const bool showsHit = lastWasHit_ && !ball_.moving && aim_.velocity() == firedWith_.velocity() &&
                              (viewing.phase == 0 || challenge_->isOver());
        drawTarget(frame, showsHit ? *beforeShot_ : *challenge_);
        if (lastWasHit_ && !ball_.moving && !showsHit) { // so that the ball does not seem to have missed
            frame.add(Block{
                Role::Glow, {beforeShot_->target().middle(), -0.5}, {beforeShot_->target().size(), 1.4}});
        }
        if (showsHit) {
            drawHit(frame, toVec2(ball_.state.x), challenge_->score() - beforeShot_->score());
        }
        frame.lingers = showsHit && !challenge_->isOver();
        drawScore(frame, *challenge_);
    }

    void addCues(Frame& frame) const
    {
        frame.cues = {{Cue::Kind::Shot, firedAt_ + 1e-6}};
        if (!ball_.moving) {
            const Cue::Kind judged = lastWasHit_ ? Cue::Kind::Score : Cue::Kind::Miss;
            frame.cues.push_back({!challenge_           ? Cue::Kind::Thud
                                  : challenge_->isWon() ? Cue::Kind::Win
                                                        : judged,
                                  ball_.state.t});
        }
    }

    void drawBall(Frame& frame) const
    {
        const Vec2 at = toVec2(ball_.state.x);
        const Vec2 v = ball_.moving ? toVec2(ball_.state.v) : Vec2{};
        frame.addDot(Role::Ghost, toVec2(exact_.state.x), 1e-3, 0.022);
        frame.addDot(Role::Body, at, 1e-3, 0.016);
        if (ball_.moving) {
            const double weight = air_.mass * air_.gravity;
            const double typical = std::max({1.5 * weight, length(air_.drag(v)) / 2, 1e-12});
            frame.add(Arrow{Role::Velocity, at, v, std::max(firedWith_.speed, 1.0), "v"});
            frame.add(Arrow{Role::Acceleration, at, air_.drag(v) / air_.mass - Vec2{0, air_.gravity},
                            typical / air_.mass, "a"});
            frame.add(Arrow{Role::Force, at, {0, -weight}, typical, tr("weight")});
            frame.add(Arrow{Role::Force, at, air_.drag(v), typical, tr("drag")});
        }
        if (challenge_ && !ball_.moving) {
            const std::string hit =
                challenge_->isOver() || frame.lingers ? tr("Hit!") : tr("Hit! Here is the next target");
            const std::string miss = ball_.hitWall ? tr("Into the wall") : tr("Missed");
            frame.notes.push_back(
                {lastWasHit_ ? hit : miss, lastWasHit_ ? Note::Style::Plain : Note::Style::Warning});
        } else if (ball_.landing && ball_.apex) {
            frame.notes.push_back(
                {tr("range {}, apex {}, in {}", quantity(ball_.landing->x, "m", 5),
                    quantity(*ball_.apex, "m", 4), quantity(ball_.landing->t - firedAt_, "s", 4))});
        }
        const double lost = firedEnergy_ - kinetic(exact_.state) - gravitational(exact_.state);
        frame.energy = {{{tr("gravitational"), gravitational(ball_.state)},
                         {tr("kinetic"), kinetic(ball_.state)},
                         {tr("to air and ground"), lost, true}},
                        firedEnergy_,
                        {0, 1.2 * firedEnergy_}};
    }

    Air air_;
    Aim aim_{};
    double restitution_ = 0;
    Method method_;
    std::optional<Challenge> challenge_;
    std::optional<Challenge> beforeShot_; ///< as it was before the last was judged
    Flight ball_;
    Flight exact_;
    Trail trail_;
    std::vector<std::shared_ptr<const Trail>> earlier_; ///< newest first
    Results first_;
    Aim firedWith_{};
    double firedAt_ = 0;
    double firedEnergy_ = 0;
    double now_ = 0;
    int shots_ = 0;
    bool lastWasHit_ = false;
};

KeySpec nudge(const std::string& key, const std::string& label, const std::string& parameter, double by)
{
    return {key, label, {}, [=](const Parameters& p) {
                return Parameters{{parameter, p.number(parameter) + by}};
            }};
}

bool isChallenge(const Settings& p)
{
    return p.challenge;
}

Action onWorld(const std::string& name, double gravity)
{
    return {name, [=](const Parameters&) { return Parameters{{"gravity", gravity}}; }};
}

/// A step is split at the apex, as `Flight` splits it.
WrittenLaw writtenLaw(const Settings& p)
{
    if (p.challenge) {
        throw Refusal(tr("a program is written for one free shot: switch the challenge off"));
    }
    const std::string forces =
        !Air(p).dependsOnVelocity()
            ? "x'' = 0\ny'' = -g"
            : fmt::format("m = {} [kg]\nk = {} [kg/m]\nc = {} [kg/s]\nwind = {} [m/s]\ndrag = k*sqrt((x' - "
                          "wind)^2 + y'^2) + c\nx'' = -drag*(x' - wind)/m\ny'' = -drag*y'/m - g",
                          p.mass, p.drag, p.linearDrag, p.wind);
    const std::string landing =
        p.restitution > 0 ? fmt::format("x' = e*x', y' = -e*y'\ne = {}", p.restitution) : "stop";
    const Vec2 launch = Aim{p.speed, p.angle, p.height}.velocity();
    return WrittenLaw::of(
        fmt::format(
            "g = {} [m/s²]\n{}\ny(0) = {}\nx'(0) = {}\ny'(0) = {}\nwhen y' < 0: y' = 0\nwhen y < 0: {}",
            p.gravity, forces, p.height, launch.x, launch.y, landing),
        {{"x"}, {"y"}}, {{"vx"}, {"vy"}});
}

} // namespace

Bindings<Settings> Settings::parameters()
{
    return {
        {&Settings::challenge, switchParameter("challenge", tr("Five-target challenge"), false,
                                               tr("Five targets behind walls, and fifteen shots."))
                                   .atStart()},
        {&Settings::angle, numberParameter("angle", tr("Angle"), "°", 45, {-10, 90}, {-180, 180},
                                           tr("Above level, for the next shot."))},
        {&Settings::speed, numberParameter("speed", tr("Speed"), "m/s", 30, {0, 60}, {0, 1e6},
                                           tr("At the muzzle, for the next shot."))},
        {&Settings::drag, numberParameter("drag", tr("Air drag k"), "kg/m", 0, {0, 0.02}, {0, 1e6},
                                          tr("A force of k × the square of the speed through the air."))},
        {&Settings::wind, numberParameter("wind", tr("Wind"), "m/s", 0, {-20, 20}, {-1e4, 1e4},
                                          tr("Toward +x. It acts only through drag."))},
        {&Settings::gravity, gravityParameter()},
        {&Settings::height, numberParameter("height", tr("Height"), "m", 0, {0, 50}, {0, 1e7},
                                            tr("Of the cannon, for the next shot."))
                                .underMore()},
        {&Settings::mass, massParameter(1, {0.01, 20}).underMore()},
        {&Settings::linearDrag, numberParameter("linear_drag", tr("Linear drag c"), "kg/s", 0, {0, 1},
                                                {0, 1e6}, tr("A force of c × the speed through the air."))
                                    .underMore()},
        {&Settings::restitution,
         numberParameter("restitution", tr("Restitution"), "", 0, {0, 0.95}, {0, 1},
                         tr("The share of its velocity that a bounce leaves the ball."))
             .underMore()
             .onlyIf(std::not_fn(isChallenge))},
        {&Settings::seed, seedParameter(tr("Map")).onlyIf(isChallenge)},
        {&Settings::dt, timeStepParameter(1.0 / 120).underMore()},
        {&Settings::integrator, integratorParameter("adaptive").underMore()},
    };
}

std::string goal(const Settings& p)
{
    return p.challenge
               ? tr("Hit five targets with fifteen shots. Drag the ring to aim, and press Enter to fire.")
               : tr("Drag the ring to aim. Enter fires again.");
}

LessonSpec lesson()
{
    const Parameters baseball{{"mass", 0.145}, {"drag", 0.0013}, {"speed", 40.0}};
    return {
        .key = "cannon",
        .title = tr("Cannon"),
        .group = tr("Games"),
        .summary = tr("Aim and fire. Which angle goes furthest?"),
        .parameters = specsOf(Settings::parameters()),
        .signalSpecs = Cannon::declaredSignals().specs,
        .results = {{"range", tr("Range of the first flight"), "m"},
                    {"flight_time", tr("Its time"), "s"},
                    {"apex", tr("Its greatest height"), "m"},
                    {"score", tr("Score in the challenge"), ""}},
        .presets =
            {
                {"free", tr("Fire away")},
                {"challenge", tr("Challenge: five targets"), {{"challenge", true}, {"speed", 25.0}}},
                {"windy-challenge",
                 tr("Challenge: in a head wind"),
                 {{"challenge", true}, {"drag", 0.003}, {"wind", -8.0}, {"seed", 2.0}}},
                {"30-and-60", tr("30° against 60°"), {}, lanesOf("angle", {30.0, 60.0})},
                {"dropped-and-fired",
                 tr("Dropped against fired level"),
                 {{"angle", 0.0}, {"height", 20.0}},
                 lanesOf("speed", {0.0, 25.0})},
                {"best-angle", tr("The best angle in air"), baseball,
                 lanesOf("angle", {30.0, 40.0, 45.0, 55.0}),
                 View{.graphs = {{{"y"}}, {{"vy"}}, {{"energy"}}}, .split = false, .span = 7}},
                {"feather",
                 tr("A feather and a cannonball"),
                 {{"drag", 0.005}, {"speed", 20.0}},
                 lanesOf("mass", {5.0, 0.01})},
                {"worlds",
                 tr("Earth, Mars and the Moon"),
                 {{"speed", 12.0}},
                 lanesOf("gravity", {9.81, 3.71, 1.62})},
                {"bouncing", tr("Bouncing"), {{"restitution", 0.6}, {"speed", 18.0}, {"angle", 60.0}}},
            },
        .view = {.graphs = {{{"y"}}, {{"vy"}}, {{"energy"}}},
                 .layers = {Layer::Exact, Layer::Velocity, Layer::Force},
                 .split = false,
                 .span = 5},
        .create = [](const Settings& p) { return Cannon(p); },
        .display = {.phasePlot = {{"vy"}, "y"}, .trail = {"x", "y"}, .arrangement = Arrangement::Stage},
        .interaction = {.actions = {onWorld(tr("Earth"), 9.81),
                                    onWorld(tr("Moon"), 1.62),
                                    onWorld(tr("Mars"), 3.71),
                                    {tr("New map"), nextSeed, isChallenge}},
                        .keys = {nudge("up", tr("aim"), "angle", 1),
                                 nudge("down", tr("aim"), "angle", -1),
                                 nudge("left", tr("speed"), "speed", -0.4),
                                 nudge("right", tr("speed"), "speed", 0.4),
                                 {"enter", tr("fire")}},
                        .isGame = true,
                        .goal = goal},
        .lab = Coordinate{"y", "vy", {"x", "vx"}},
        .law = writtenLaw,
    };
}

} // namespace timestep::cannon
