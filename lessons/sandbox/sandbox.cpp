#include "lessons/common/parameters.h"
#include "lessons/rigid/rigid_model.h"
#include "lessons/rigid/rigid_settings.h"
#include "lessons/sandbox/pipeline.h"
#include "lessons/sandbox/properties.h"
#include "lessons/sandbox/scene_edits.h"
#include "lessons/sandbox/scenes.h"
#include "lessons/sandbox/tools.h"
#include "workbench/document/edits.h"

#include <mutex>

namespace timestep::sandbox {

namespace {

class Sandbox : public RigidModel {
public:
    using RigidModel::RigidModel;

    void set(const Settings& p) { RigidModel::set(p); }

    void draw(const Viewing& viewing, Frame& frame) const override
    {
        frame.phaseCount = realtime() != nullptr ? StageTimes::Count : 0;
        frame.phasesOf = tr("a step");
        if (viewing.phase > 0 && realtime() != nullptr) {
            frame.stage = stage();
            drawPipeline(frame, viewing.phase, pushed(world()), dt());
            return;
        }
        const std::optional<int> selected = pickedIn(world().scene(), viewing.looks).body();
        frame.notes = {{realtime() != nullptr ? tr("Realtime solver, {} bodies", world().bodyCount())
                                              : tr("Exact solver"),
                        Note::Style::Muted}};
        drawPresent(frame, selected);
        if (selected && time() > 0 && world().state().bodies()[*selected].isDynamic()) {
            drawForcesOn(frame, *selected);
        }
        addTool(frame, viewing, world(), time() == 0);
    }
};

bool isRealtime(const Settings& p)
{
    return p.solver == "realtime";
}

/// Built when it is first wanted, and then shared.
std::function<Shared<Scene>()> once(std::function<Scene()> build)
{
    struct Built {
        std::once_flag flag;
        Shared<Scene> scene;
    };
    return [build = std::move(build), built = std::make_shared<Built>()] {
        std::call_once(built->flag, [&] { built->scene = build(); });
        return built->scene;
    };
}

View graphing(std::vector<GraphSpec> graphs, double span = 10)
{
    return {.graphs = std::move(graphs), .layers = {Layer::Force}, .span = span};
}

std::vector<Preset> sandboxPresets()
{
    const Parameters realtime{{"solver", "realtime"}};
    const std::vector<Parameters> bothSolvers = lanesOf("solver", {"exact", "realtime"});
    const View ofTop = graphing({{{"top.y"}}, {{"overlap"}}});
    const View ofBall = graphing({{{"ball.y"}}, {{"ball.vy"}}, {{"energy"}}});
    const auto stack = once([] { return column(12); });
    return {
        {"playground",
         tr("A ramp and some crates"),
         {},
         {},
         graphing({{{"ball.x"}}, {{"ball.vx"}}, {{"energy"}}}),
         once(playground)},
        {"empty", tr("An empty floor"), {{"tool", "box"}}, {}, {}, once(emptyRoom)},
        {"pyramid", tr("A pyramid of 2,016 boxes (realtime)"), realtime, {}, ofTop, once([] {
             return pyramid(63);
         })},
        {"ball-pit", tr("A pit of 2,000 balls (realtime)"), realtime, {}, {}, once([] {
             return pit(2000, 70, Filling::Balls);
         })},
        {"drum", tr("A turning drum (realtime)"), realtime, {}, {}, once([] { return drum(400); })},
        {"dominoes",
         tr("Dominoes"),
         {},
         {},
         graphing({{{"last.angle"}}, {{"kinetic"}}, {{"energy"}}}),
         once(dominoes)},
        {"ramp-race",
         tr("A ramp race: slide against roll"),
         {},
         {},
         graphing({{{"slider.x", "roller.x"}}, {{"slider.vx", "roller.vx"}}, {{"energy"}}}, 4),
         once(rampRace)},
        {"billiards",
         tr("A billiards break"),
         {{"gravity", 0.0}, {"snap", 0.01}},
         {},
         graphing({{{"cue.x"}}, {{"cue.vx"}}, {{"energy"}}}, 5),
         once(billiards)},
        {"double-pendulum",
         tr("A double pendulum"),
         {},
         {},
         graphing(
             {{{"upper.angle", "lower.angle"}}, {{"upper.spin", "lower.spin"}}, {{"energy", "kinetic"}}}),
         once(doublePendulum)},
        {"bridge",
         tr("A bridge (realtime)"),
         realtime,
         {},
         graphing({{{"ball.y"}}, {{"joint_gap"}}, {{"energy"}}}),
         once([] { return bridge(20); })},
        {"gas", tr("A gas of 300 balls"), {{"gravity", 0.0}}, {}, ofBall, once([] { return gas(300); })},
        {"pile", tr("A pile of 30 boxes"), {}, {}, {}, once([] { return pile(30); })},
        {"cradle",
         tr("Exact against realtime: a cradle"),
         {},
         bothSolvers,
         graphing({{{"first.x"}}, {{"last.x"}}, {{"energy"}}}),
         once(cradle)},
        {"chain",
         tr("Exact against realtime: a chain"),
         {},
         bothSolvers,
         graphing({{{"tip.y"}}, {{"joint_gap"}}, {{"energy"}}}),
         once([] { return chain(20, 0.25); })},
        {"perfect-bounce",
         tr("Exact against realtime: a perfect bounce"),
         {},
         bothSolvers,
         ofBall,
         once(perfectBounce)},
        {"warm-starting", tr("What warm starting is for"), realtime, lanesOf("warm_starting", {true, false}),
         ofTop, stack},
        {"correction", tr("What positional correction is for"), realtime.with({{"warm_starting", false}}),
         lanesOf("correction", {true, false}), ofTop, stack},
        {"substeps", tr("What substeps are for"), realtime, lanesOf("substeps", {8.0, 4.0, 2.0, 1.0}), ofTop,
         stack},
    };
}

} // namespace

Bindings<Settings> Settings::parameters()
{
    Bindings<Settings> all{
        {&Settings::solver,
         choiceParameter("solver", tr("Solver"), {{"exact", tr("Exact")}, {"realtime", tr("Realtime")}},
                         tr("Exact finds each impact at its instant. Realtime is what games do, and runs "
                            "thousands of bodies."))},
        {&Settings::policy, policyParameter().underMore().onlyIf(std::not_fn(isRealtime))},
        {&Settings::substeps,
         numberParameter("substeps", tr("Substeps (0: to suit)"), "", 0, {0, 16}, {0, 100},
                         tr("More make stacks stiffer and steadier. At 0 there are 4, or more for small "
                            "bodies, heavy loads and stiff springs."))
             .counted()
             .onlyIf(isRealtime)},
        {&Settings::warmStarting,
         switchParameter(
             "warm_starting", tr("Warm starting"), true,
             tr("Each contact starts from its last impulse, so a stack's weight need not be found afresh."))
             .onlyIf(isRealtime)},
        {&Settings::correction, switchParameter("correction", tr("Positional correction"), true,
                                                tr("Pushes overlaps out, without adding bounce."))
                                    .onlyIf(isRealtime)},
        {&Settings::gravity, gravityParameter()},
        {&Settings::dt, timeStepParameter(1.0 / 60).underMore()},
        {&Settings::push, pushParameter()},
    };
    const std::size_t shown = all.size();
    all.append(RigidSettings::parameters());
    all.append(toolParameters());
    all.append(pickedParameters());
    for (Binding<Settings>& binding : std::span(all).subspan(shown)) {
        binding.spec.folded = true;
    }
    return all;
}

LessonSpec lesson()
{
    const auto isPicked = [](const Settings& p) { return p.selected != "nothing"; };
    const auto isBody = [](const Settings& p) { return p.selected == "body"; };
    const auto editStart = [](Document& document) {
        restart(document);
        setShared(document, {{"tool", "select"}});
    };
    return {
        .key = "sandbox",
        .title = tr("Sandbox"),
        .group = tr("Collisions"),
        .summary = tr("Build any scene, and run it exactly or as a game would."),
        .parameters = specsOf(Settings::parameters()),
        .signalSpecs = sceneSignals(),
        .presets = sandboxPresets(),
        .view = graphing({{{"kinetic"}}, {{"energy"}}}),
        .display = {.layers = {Layer::Velocity, Layer::Force, Layer::Energy, Layer::Events},
                    .arrangement = Arrangement::Stage},
        .interaction =
            {.actions =
                 {{.label = tr("Edit the start"), .edits = editStart, .shortcut = "E"},
                  {.label = tr("Add a boundary"), .edits = addBoundary},
                  {.label = tr("Duplicate"), .matters = isBody, .edits = duplicatePicked, .shortcut = "D"},
                  {.label = tr("Delete"), .matters = isPicked, .edits = deletePicked, .shortcut = "Del"},
                  {.label = tr("Too slow? Switch to the realtime solver"),
                   .sets =
                       [](const Parameters& /*p*/) {
                           return Parameters{{"solver", "realtime"}};
                       },
                   .matters = std::not_fn(isRealtime),
                   .whenSlow = true}},
             .handles = {{"grab"}},
             .tracesDrags = true,
             .keys = pushKeys(tr("push the selected body"), isBody)},
        .editor = SceneEditor{[](const Settings& p, const Experiment& experiment) {
                                  return Sandbox(experiment.scene, p, experiment.bodySignals);
                              },
                              selectionIn},
    };
}

} // namespace timestep::sandbox
