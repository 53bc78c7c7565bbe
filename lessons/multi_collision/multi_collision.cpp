#include "engine/text/names.h"
#include "lessons/common/drawing.h"
#include "lessons/common/parameters.h"
#include "lessons/multi_collision/scenarios.h"
#include "lessons/rigid/rigid_model.h"
#include "lessons/rigid/rigid_parameters.h"
#include "lessons/rigid/rigid_picture.h"

namespace timestep::multi_collision {

namespace {

const std::vector<SignalSpec>& bodySignals()
{
    static const std::vector<SignalSpec> specs = signalsOfBodies({"a", "b", "c", "d", "e"});
    return specs;
}

class Multiple : public RigidModel {
public:
    explicit Multiple(const Parameters& p) : RigidModel(sceneOf(p), p, bodySignals()) { keepInstants(); }

    void draw(Frame& frame) const override
    {
        const Instant* hit = instant();
        frame.phaseCount = hit != nullptr ? static_cast<int>(hit->rounds.size()) + 1 : 0;
        frame.phasesOf = tr("the impulses");
        frame.phasesAt = hit != nullptr ? std::optional(hit->t) : std::nullopt;
        if (frame.phase == 0 || hit == nullptr) {
            drawPresent(frame);
            drawVelocities(frame, world().motion);
            return;
        }
        const int done = std::min(frame.phase, frame.phaseCount) - 1;
        const std::vector<Motion>& motion = done == 0 ? hit->before : hit->rounds[done - 1].after;
        frame.stage = stage();
        drawWorld(frame, world(), motion);
        drawVelocities(frame, motion);
        if (done == 0) {
            frame.notes = {{tr("They touch, at {}", quantity(hit->t, "s", 4)), Note::Style::Strong}};
        } else {
            drawRound(frame, hit->rounds[done - 1], frame.phase > frame.phaseCount ? 0 : done);
        }
    }

private:
    void drawVelocities(Frame& frame, const std::vector<Motion>& motion) const
    {
        drawNames(frame, world(), motion);
        for (int i = 0; i < world().ground(); ++i) {
            if (world().bodies()[i].isDynamic() && std::abs(motion[i].v.y) < 1e-9) {
                const Bounds box =
                    world().pieces()[world().bodies()[i].endPiece - 1].shape.boundsAt(motion[i].pose());
                const double below = world().bodies()[i].endPiece - world().bodies()[i].firstPiece > 1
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
        for (const Instant::Blow& blow : number > 0 ? round.blows : std::vector<Instant::Blow>()) {
            if (blow.impulse.x > 1e-9) {
                frame.add(Arrow{Role::Ink, blow.point, blow.normal * 0.45});
                frame.add(Arrow{Role::Ink, blow.point, blow.normal * -0.45});
                sizes.push_back(quantity(blow.impulse.x, "N·s"));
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

LessonSpec lesson()
{
    const std::vector<Parameters> policies = lanesOf("policy", {"simultaneous", "serial", "hybrid"});
    const View view{.graphs = {{{"a.x"}}, {{"a.vx"}}, {{"energy"}}},
                    .layers = {Layer::Velocity},
                    .span = 2,
                    .speed = 0.5,
                    .pause = 2};
    std::vector<Choice> choices;
    std::vector<Preset> presets;
    for (const Scenario& scenario : scenarios()) {
        Parameters own = choices.empty()
                             ? Parameters()
                             : Parameters{{"scenario", scenario.key},
                                          {"shape", scenario.startsAsBlocks ? "blocks" : "balls"}};
        if (scenario.key == "pair-hit-on-floor") {
            own = own.with({{"gravity", 4.0}, {"restitution", 0.8}});
        }
        choices.push_back({scenario.key, scenario.title});
        presets.push_back({scenario.key, scenario.title, own, policies});
        if (scenario.key == "one-hits-wall") {
            presets.back().view.emplace(view).graphs[0].y = {"a.spin"};
        }
    }
    const auto hasShapes = [](const Parameters& p) {
        return findByKey(p.choice("scenario"), scenarios(), tr("scenario")).hasShapes;
    };
    return {
        .key = "multi-collision",
        .title = tr("Many at once"),
        .group = tr("Collisions"),
        .summary = tr("When three bodies touch at one instant, which hit comes first?"),
        .parameters = {choiceParameter("shape", tr("Shape"),
                                       {{"balls", tr("Balls")}, {"blocks", tr("Blocks")}},
                                       tr("Two flat faces touch at two points, which makes two contacts."))
                           .atStart()
                           .onlyIf(hasShapes),
                       restitutionParameter(1), policyParameter(),
                       choiceParameter("scenario", tr("Scenario"), choices, tr("What hits what."))
                           .atStart()
                           .underMore(),
                       gravityParameter(0).underMore(), timeStepParameter(1.0 / 60).underMore()},
        .signalSpecs = afterSceneSignals(bodySignals()),
        .presets = presets,
        .view = view,
        .handles = {"grab"},
        .tracesDrags = true,
        .lacks = {Layer::Exact, Layer::Acceleration, Layer::Force},
        .trail = {"a.x", "a.y"},
        .sceneShare = 0.62,
        .create = [](const Parameters& p) { return Multiple(p); },
    };
}

} // namespace timestep::multi_collision
