// Lander: the game around the craft, its keys, and the autopilot as a pilot or as a rival.

#include "engine/integrate/probe.h"
#include "lessons/common/drawing.h"
#include "lessons/common/parameters.h"
#include "lessons/lander/autopilot.h"
#include "lessons/lander/picture.h"
#include "workbench/lesson/lesson_spec.h"
#include "workbench/text/round.h"

namespace timestep::lander {
namespace {

Craft atStart(const Settings& p)
{
    Craft craft{.state = {{0, p.height}, {0, 0}}, .fuel = p.fuel};
    if (p.astray) {
        const std::uint64_t seed = chosenSeed(p.seed) + 7;
        craft.state.x[0] = std::copysign(noise(seed, 0, 40, 75), noise(seed, 1) - 0.5);
        craft.state.x[1] += Terrain::highest;
        craft.state.v[0] = std::copysign(noise(seed, 2, 2, 6), noise(seed, 3) - 0.5);
        craft.tilt = std::copysign(noise(seed, 4, 10, 35), noise(seed, 5) - 0.5) * degree;
    }
    return craft;
}

class Descent : public Model {
public:
    explicit Descent(const Settings& p)
        : settings_(p), terrain_(chosenSeed(p.seed)), start_(atStart(p)), craft_(start_), rival_(start_)
    {
    }

    void set(const Settings& p) { settings_ = p; }

    void key(const KeyChange& change) override
    {
        keys_[change.key] = change.down;
        craft_.thrust = craft_.fuel > 0 ? controls(1).throttle * settings_.maxThrust : 0;
    }

    void step(double t, double dt) override
    {
        {
            const Probe aside; // the ghost is no part of the lane's arithmetic, or of its cost
            rival_.fly(settings_.integrator, Rocket(settings_), terrain_,
                       autopilot(rival_, Rocket(settings_), dt), t + dt);
        }
        if (!craft_.fly(settings_.integrator, Rocket(settings_), terrain_, controls(dt), t + dt)) {
            fail(t);
        } else if (craft_.touchdown) {
            finish(craft_.state.t, std::array{tr("landed softly"), tr("landed hard"), tr("crashed")}.at(
                                       static_cast<std::size_t>(*craft_.touchdown)));
        }
    }

    static auto declaredSignals()
    {
        return Signals{
            Signal("y", tr("Height over the pad"), "m", [](auto& m) { return m.craft_.position().y; }),
            Signal("vy", tr("Velocity vy"), "m/s", [](auto& m) { return m.craft_.velocity().y; }),
            Signal("fuel", tr("Fuel"), "kg", [](auto& m) { return m.craft_.fuel; }),
            Signal("x", tr("Position x"), "m", [](auto& m) { return m.craft_.position().x; }),
            Signal("vx", tr("Velocity vx"), "m/s", [](auto& m) { return m.craft_.velocity().x; }),
            Signal("tilt", tr("Tilt"), "°", [](auto& m) { return m.craft_.tilt / degree; }),
            Signal("thrust", tr("Thrust"), "N", [](auto& m) { return m.craft_.thrust; }),
            Signal("mass", tr("Mass"), "kg", [](auto& m) { return m.mass(); }),
            Signal("energy", tr("Energy"), "J", [](auto& m) { return m.kinetic() + m.gravitational(); }),
        };
    }
    void sample(Row& row) const override { sampleSignals(declaredSignals, *this, row); }

    Results results() const override
    {
        if (!craft_.touchdown) {
            return {};
        }
        return {{"touchdown_speed", length(craft_.velocity())},
                {"fuel_used", start_.fuel - craft_.fuel},
                {"outcome", static_cast<double>(*craft_.touchdown)}};
    }

    double magnitude() const override { return craft_.state.magnitude(); }
    std::optional<double> rewindTime() const override { return craft_.state.t - 5; }

    void draw(const Viewing& /*viewing*/, Frame& frame) const override
    {
        frame.stage = stage();
        frame.paneShape = {1.6, 1};
        frame.focus = craft_.centre();
        drawLandscape(frame, terrain_);
        if (settings_.braking && !craft_.touchdown) {
            drawBrakingLine(frame);
        }
        if (settings_.rival && settings_.pilot != "autopilot") {
            drawCraft(frame, rival_, Rocket(settings_), true);
            nameRival(frame, rival_, craft_);
        }
        drawCraft(frame, craft_, Rocket(settings_), false);
        drawGauges(frame, craft_, terrain_, start_.fuel, start_.position().y);
        if (craft_.thrust > 0) {
            frame.cues = {{Cue::Kind::Engine, craft_.state.t}};
        }
        if (craft_.touchdown) {
            constexpr std::array sounds{Cue::Kind::Win, Cue::Kind::Thud, Cue::Kind::Crash};
            frame.cues = {{sounds.at(static_cast<std::size_t>(*craft_.touchdown)), craft_.state.t}};
            drawOutcome(frame);
        } else if (craft_.fuel == 0) {
            frame.notes = {{tr("The tank is dry"), Note::Style::Warning}};
        }
        const double atFirst =
            (settings_.dryMass + start_.fuel) *
            (settings_.gravity * start_.position().y + dot(start_.velocity(), start_.velocity()) / 2);
        frame.energy = {{{tr("gravitational"), gravitational()}, {tr("kinetic"), kinetic()}}, atFirst};
    }

private:
    double mass() const { return settings_.dryMass + craft_.fuel; }
    double kinetic() const { return mass() * dot(craft_.velocity(), craft_.velocity()) / 2; }
    double gravitational() const { return mass() * settings_.gravity * craft_.position().y; }

    Controls controls(double dt) const
    {
        if (settings_.pilot == "autopilot") {
            return autopilot(craft_, Rocket(settings_), dt);
        }
        if (settings_.pilot == "gentle") { // it comes straight down at a walking pace all the way
            const double push = settings_.gravity - 3 * (craft_.velocity().y + 1.5);
            return {std::clamp(push * mass() / std::max(settings_.maxThrust, 1e-9), 0.0, 1.0), 0};
        }
        const auto held = [&](const std::string& key) {
            return keys_.contains(key) && keys_.at(key) ? 1.0 : 0.0;
        };
        return {std::max(settings_.throttle, held("up")), held("left") - held("right")};
    }

    /// The craft and the nearest pad, closing in by a few jumps as they near each other.
    Bounds stage() const
    {
        const Vec2 at = craft_.position();
        const Vec2 pad = terrain_.nearestPad(at.x);
        const double size =
            roundUp(std::max({at.y - pad.y + 14, 1.3 * std::abs(at.x - pad.x) + 12, 60.0}), {1.5, 3, 6});
        return {{pad.x - 0.7 * size, pad.x + 0.7 * size}, {pad.y - 0.06 * size, pad.y + size}};
    }

    void drawBrakingLine(Frame& frame) const
    {
        const double ground = terrain_.nearestPad(craft_.position().x).y;
        const double height = craft_.position().y - ground;
        const auto braking = Rocket(settings_).brakingHeight(height, craft_.velocity().y, craft_.fuel);
        if (!braking) {
            frame.notes = {{tr("No burn can stop it now"), Note::Style::Warning}};
            return;
        }
        const Interval across = frame.stage.x;
        frame.add(Path{Role::Guide,
                       {{across.low - across.size(), ground + *braking},
                        {across.high + across.size(), ground + *braking}}});
        const bool late = *braking > height && craft_.velocity().y < 0;
        frame.add(Caption{late ? Role::Ink : Role::Guide,
                          {across.middle() + 0.06 * across.size(), ground + *braking},
                          late ? tr("too late to stop") : tr("full thrust by {}", quantity(*braking, "m")),
                          {1, 1}});
    }

    /// Flown on to its own landing, if it is in the race.
    Craft rivalInTheEnd() const
    {
        constexpr int mostSteps = 10'000;
        const Probe aside;
        const Rocket rocket(settings_);
        const double dt = settings_.dt;
        if (!settings_.rival || settings_.pilot == "autopilot") {
            return start_;
        }
        Craft rival = rival_;
        for (int step = 0; step < mostSteps && !rival.touchdown &&
                           rival.fly(settings_.integrator, rocket, terrain_, autopilot(rival, rocket, dt),
                                     rival.state.t + dt);
             ++step) {
        }
        return rival;
    }

    void drawOutcome(Frame& frame) const
    {
        const std::string speed = quantity(length(craft_.velocity()), "m/s");
        if (craft_.touchdown != Touchdown::Crashed) {
            frame.banner = craft_.touchdown == Touchdown::Soft ? tr("Soft landing, at {}", speed)
                                                               : tr("Hard landing, at {}", speed);
        } else if (!craft_.isOverPad(terrain_)) {
            frame.banner = tr("Crashed: off the pad");
        } else {
            frame.banner = length(craft_.velocity()) > hardLimits.speed ? tr("Crashed, at {}", speed)
                                                                        : tr("Crashed: tipped over");
        }
        frame.notes = {{tr("fuel used: {}", quantity(start_.fuel - craft_.fuel, "kg")), Note::Style::Strong}};
        if (const Craft rival = rivalInTheEnd(); rival.touchdown) {
            frame.notes.push_back(
                {tr("autopilot: {}", quantity(start_.fuel - rival.fuel, "kg")), Note::Style::Muted});
        }
    }

    Settings settings_;
    Terrain terrain_;
    Craft start_;
    Craft craft_;
    Craft rival_;
    std::map<std::string, bool> keys_;
};

bool byKeys(const Settings& p)
{
    return p.pilot == "keys";
}

/// Each world gets an engine that can lift the craft there.
Parameters world(double gravity, double thrust)
{
    return {{"gravity", gravity}, {"max_thrust", thrust}};
}

} // namespace

Bindings<Settings> Settings::parameters()
{
    return {
        {&Settings::pilot,
         choiceParameter(
             "pilot", tr("Pilot"),
             {{"keys", tr("You")}, {"autopilot", tr("Late burn")}, {"gentle", tr("Gentle descent")}},
             tr("You, or one of two autopilots."))},
        {&Settings::rival, switchParameter("rival", tr("Race the autopilot"), true,
                                           tr("It flies the late burn beside you, as a ghost."))},
        {&Settings::braking,
         switchParameter("braking", tr("Show where to brake"), true,
                         tr("The last height at which full thrust, upright, can stop you on the pad."))},
        {&Settings::fuel,
         numberParameter("fuel", tr("Fuel"), "kg", 500, {0, 600}, {0, 1e9}, tr("In the tank at the start."))
             .atStart()},
        {&Settings::gravity, gravityParameter(1.62)},
        {&Settings::maxThrust,
         numberParameter("max_thrust", tr("Full thrust"), "N", 6000, {0, 30'000}, {0, 1e10},
                         tr("It burns thrust ÷ exhaust speed kilograms a second."))},
        {&Settings::throttle, numberParameter("throttle", tr("Steady throttle"), "", 0, {0, 1}, {0, 1},
                                              tr("The share of full thrust with no key held."))
                                  .underMore()
                                  .onlyIf(byKeys)},
        {&Settings::height, numberParameter("height", tr("Initial height"), "m", 100, {10, 500}, {0, 1e7},
                                            tr("Of the feet, over the pad; astray, over the hilltops."))
                                .atStart()
                                .underMore()},
        {&Settings::astray,
         switchParameter("astray", tr("Start astray"), false, tr("Away from the pad, drifting and tilted."))
             .atStart()
             .underMore()},
        {&Settings::dryMass, numberParameter("dry_mass", tr("Empty mass"), "kg", 1000, {200, 3000},
                                             {1e-3, 1e9}, tr("Of the craft with no fuel."))
                                 .underMore()},
        {&Settings::exhaustSpeed,
         numberParameter("exhaust_speed", tr("Exhaust speed"), "m/s", 3000, {200, 5000}, {1, 1e8},
                         tr("Faster exhaust gets more push from each kilogram."))
             .underMore()},
        {&Settings::seed, seedParameter(tr("Terrain"))},
        {&Settings::dt, timeStepParameter(1.0 / 120).underMore()},
        {&Settings::integrator, integratorParameter("adaptive").underMore()},
    };
}

std::string goal(const Settings& p)
{
    return byKeys(p) && p.throttle == 0 ? tr("Land upright on a yellow pad, at under {}. Hold ↑ to burn.",
                                             quantity(softLimits.speed, "m/s"))
                                        : tr("Watch the speed, and the fuel.");
}

LessonSpec lesson()
{
    const Parameters moon = world(1.62, 6000);
    const Parameters mars = world(3.71, 11'000);
    const Parameters earth = world(9.81, 24'000);
    const auto goTo = [](const std::string& name, const Parameters& there) {
        return Action{name, [there](const Parameters&) { return there; }};
    };
    const auto game = [](const Parameters& there, double fuel) {
        return there.with({{"astray", true}, {"fuel", fuel}});
    };
    return {
        .key = "lander",
        .title = tr("Lander"),
        .group = tr("Games"),
        .summary = tr("Land softly on a pad. When should you burn, to use the least fuel?"),
        .parameters = specsOf(Settings::parameters()),
        .signalSpecs = Descent::declaredSignals().specs,
        .results = {{"touchdown_speed", tr("Speed at touchdown"), "m/s"},
                    {"fuel_used", tr("Fuel used"), "kg"},
                    {"outcome", tr("0 soft, 1 hard, 2 crashed"), ""}},
        .presets =
            {
                {"straight-down", tr("Straight down")},
                {"moon", tr("Game: the Moon"), game(moon, 90)},
                {"mars", tr("Game: Mars"), game(mars, 140)},
                {"earth", tr("Game: Earth"), game(earth, 280)},
                {"autopilot", tr("Watch the autopilot"), game(moon, 90).with({{"pilot", "autopilot"}})},
                {"late-or-gentle",
                 tr("Late burn against gentle descent"),
                 {{"rival", false}},
                 lanesOf("pilot", {"autopilot", "gentle"})},
                {"rocket-equation",
                 tr("The rocket equation"),
                 {{"rival", false},
                  {"braking", false},
                  {"gravity", 0.0},
                  {"throttle", 1.0},
                  {"dry_mass", 200.0},
                  {"exhaust_speed", 200.0}},
                 lanesOf("fuel", {200.0, 400.0}),
                 View{
                     {{{"vy"}}, {{"mass"}}, {{"thrust"}}}, {Layer::Velocity, Layer::Force}, true, 15, 1, 15}},
            },
        .view = {.graphs = {{{"y"}}, {{"vy"}}, {{"energy"}}},
                 .layers = {Layer::Velocity, Layer::Force},
                 .span = 20},
        .create = [](const Settings& p) { return Descent(p); },
        .display = {.phasePlot = {{"vy"}, "y"}, .trail = {"x", "y"}, .arrangement = Arrangement::Stage},
        .interaction = {.actions = {goTo(tr("Moon"), moon),
                                    goTo(tr("Mars"), mars),
                                    goTo(tr("Earth"), earth),
                                    {tr("New site"), nextSeed}},
                        .keys = {{"left", tr("turn"), byKeys},
                                 {"right", tr("turn"), byKeys},
                                 {"up", tr("thrust"), byKeys}},
                        .isGame = true,
                        .goal = goal},
        .lab = Coordinate{"y", "vy"},
    };
}

} // namespace timestep::lander
