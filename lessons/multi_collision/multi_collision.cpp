#include "lessons/common/drawing.h"
#include "lessons/common/parameters.h"
#include "lessons/multi_collision/scenarios.h"
#include "lessons/rigid/rigid_model.h"
#include "lessons/rigid/rigid_picture.h"
#include "lessons/rigid/rigid_settings.h"
#include "workbench/text/names.h"

namespace timestep::multi_collision {

namespace {

const std::vector<SignalSpec>& partSignals()
{
    static const std::vector<SignalSpec> specs = signalsOfBodies({"a", "b", "c", "d", "e"});
    return specs;
}

class Multiple : public RigidModel {
public:
    explicit Multiple(const Settings& p) : RigidModel(sceneOf(p), p, partSignals(), {.keepsInstants = true})
    {
    }

    void set(const Settings& p) { RigidModel::set(p); }

    void draw(const Viewing& viewing, Frame& frame) const override
    {
        const Instant* impact = instant();
        frame.phaseCount = impact != nullptr ? static_cast<int>(impact->rounds.size()) + 1 : 0;
        frame.phasesOf = tr("the impulses");
        frame.phasesAt = impact != nullptr ? std::optional(impact->t) : std::nullopt;
        if (viewing.phase == 0 || impact == nullptr) {
            drawPresent(frame);
            drawVelocities(frame, world().state().motion);
            return;
        }
        const int done = std::min(viewing.phase, frame.phaseCount) - 1;
        const std::vector<Motion>& motion = done == 0 ? impact->before : impact->rounds[done - 1].after;
        frame.stage = stage();
        drawWorld(frame, world(), motion);
        drawVelocities(frame, motion);
        if (done == 0) {
            frame.notes = {{tr("They touch, at {}", quantity(impact->t, "s", 4)), Note::Style::Strong}};
        } else {
            drawRound(frame, impact->rounds[done - 1], viewing.phase > frame.phaseCount ? 0 : done);
        }
    }

private:
    void drawVelocities(Frame& frame, const std::vector<Motion>& motion) const
    {
        drawNames(frame, world(), motion);
        for (int i = 0; i < world().bodyCount(); ++i) {
            if (world().state().bodies()[i].isDynamic() && std::abs(motion[i].v.y) < 1e-9) {
                const Bounds box =
                    world().state().fixtures()[world().state().bodies()[i].endFixture - 1].shape.boundsAt(
                        motion[i].pose());
                const double below =
                    world().state().bodies()[i].endFixture - world().state().bodies()[i].firstFixture > 1
                        ? motion[i].x.y - 0.8
                        : box.y.low;
                frame.add(Caption{Role::Velocity,
                                  {motion[i].x.x, below},
                                  quantity(std::abs(motion[i].v.x) < 1e-9 ? 0 : motion[i].v.x, ""),
                                  {0, -1}});
            }
        }
    }

    /// `number` is 0 if this lane has finished while others go on.
    static void drawRound(Frame& frame, const Instant::Round& round, int number)
    {
        std::vector<std::string> sizes;
        for (const Instant::Collision& collision :
             number > 0 ? round.collisions : std::vector<Instant::Collision>()) {
            if (collision.impulse.x > 1e-9) {
                frame.add(Arrow{Role::Ink, collision.point, collision.normal * 0.45});
                frame.add(Arrow{Role::Ink, collision.point, collision.normal * -0.45});
                sizes.push_back(quantity(collision.impulse.x, "N·s"));
            }
        }
        const std::string title =
            round.isCollapse ? tr("It would never end, so one inelastic pass") : tr("Solve {}", number);
        frame.notes = {
            {number == 0 ? tr("Done: nothing is closing") : tr("{}: {}", title, joined(sizes, ", ")),
             Note::Style::Strong}};
    }
};

} // namespace

Bindings<Settings> Settings::parameters()
{
    std::vector<Choice> choices;
    for (const Scenario& one : scenarios()) {
        choices.push_back({one.key, one.title});
    }
    const auto hasShapes = [](const Settings& p) {
        return findByKey(p.scenario, scenarios(), tr("scenario")).hasShapes;
    };
    return {
        {&Settings::shape,
         choiceParameter("shape", tr("Shape"), {{"balls", tr("Balls")}, {"blocks", tr("Blocks")}},
                         tr("Two flat faces touch at two points, which makes two contacts."))
             .atStart()
             .onlyIf(hasShapes)},
        {&Settings::restitution, restitutionParameter(1)},
        {&Settings::policy, policyParameter()},
        {&Settings::scenario,
         choiceParameter("scenario", tr("Scenario"), choices, tr("What hits what.")).atStart().underMore()},
        {&Settings::gravity, gravityParameter(0).underMore()},
        {&Settings::dt, timeStepParameter(1.0 / 60).underMore()},
    };
}

LessonSpec lesson()
{
    const std::vector<Parameters> policies = lanesOf("policy", {"simultaneous", "serial", "hybrid"});
    const View view{.graphs = {{{"a.x"}}, {{"a.vx"}}, {{"energy"}}},
                    .layers = {Layer::Velocity},
                    .span = 2,
                    .speed = 0.5,
                    .pause = 2};
    std::vector<Preset> presets;
    for (const Scenario& scenario : scenarios()) {
        Parameters own = presets.empty()
                             ? Parameters()
                             : Parameters{{"scenario", scenario.key},
                                          {"shape", scenario.startsAsBlocks ? "blocks" : "balls"}};
        if (scenario.key == "pair-hit-on-floor") {
            own = own.with({{"gravity", 4.0}, {"restitution", 0.8}});
        }
        presets.push_back({scenario.key, scenario.title, own, policies});
        if (scenario.key == "one-hits-wall") {
            presets.back().view.emplace(view).graphs[0].y = {"a.spin"};
        }
    }
    return {
        .key = "multi-collision",
        .title = tr("Many at once"),
        .group = tr("Collisions"),
        .summary = tr("When three bodies touch at one instant, which impact comes first?"),
        .parameters = specsOf(Settings::parameters()),
        .signalSpecs = afterSceneSignals(partSignals()),
        .presets = presets,
        .view = view,
        .create = [](const Settings& p) { return Multiple(p); },
        .display = {.layers = {Layer::Velocity, Layer::Energy, Layer::Dots, Layer::Events},
                    .trail = {"a.x", "a.y"}},
        .interaction = {.handles = {{"grab"}}, .tracesDrags = true},
    };
}

} // namespace timestep::multi_collision
