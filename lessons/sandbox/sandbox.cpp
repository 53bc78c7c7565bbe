#include "lessons/common/parameters.h"
#include "lessons/rigid/link_picture.h"
#include "lessons/rigid/rigid_model.h"
#include "lessons/rigid/rigid_settings.h"
#include "lessons/sandbox/machines.h"
#include "lessons/sandbox/pipeline.h"
#include "lessons/sandbox/properties.h"
#include "lessons/sandbox/scene_edits.h"
#include "lessons/sandbox/scenes.h"
#include "lessons/sandbox/tools.h"
#include "workbench/document/edits.h"
#include "workbench/lesson/part_signals.h"
#include "workbench/text/round.h"

#include <mutex>

namespace timestep::sandbox {

namespace {

class Sandbox : public RigidModel {
public:
    Sandbox(const Experiment& experiment, const Settings& p)
        : RigidModel(experiment.scene, p, experiment.partSignals), ownBodies_(experiment.scene->bodies.size())
    {
    }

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
        const Picked picked = pickedIn(world().scene(), viewing.looks);
        const std::optional<int> selected = picked.body();
        frame.notes = {{realtime() == nullptr ? tr("Exact solver")
                        : sleepers() == 0     ? tr("Realtime solver")
                                              : tr("Realtime solver, {} asleep (pale)", sleepers()),
                        Note::Style::Muted}};
        drawPresent(frame, picked.bodies());
        if (const std::optional<int> link = picked.link(world().scene()); link && time() > 0) {
            drawLoad(frame, *link);
        }
        if (selected && time() > 0 && world().state().bodies()[*selected].isDynamic()) {
            drawForcesOn(frame, *selected);
        }
        addTool(frame, viewing, world(), ownBodies_, time() == 0);
    }

private:
    int sleepers() const { return realtime() != nullptr ? realtime()->sleeperCount() : 0; }

    void sampleOwn(Row& row) const override
    {
        double work = 0;
        for (const Joint& joint : world().state().joints) {
            work += joint.work;
        }
        row.insert(row.end(), {work, static_cast<double>(sleepers())});
    }

    void drawLoad(Frame& frame, int link) const
    {
        Row force;
        sampleParts({signalsOfLink(world().scene(), link)[0]}, world(), dt(), force);
        const std::vector<Vec2> course = courseOfLink(world(), world().state().motion, link);
        const Vec2 at = course.size() == 1 ? course[0] : (course[0] + course[1]) / 2;
        frame.add(Disc{Role::Glow, at, 0.5 * pointerReach(stage())});
        frame.notes.push_back(
            {tr("It carries {}.", quantity(roundTo(force[0], 1e-6), "N")), Note::Style::Strong});
    }

    std::size_t ownBodies_;
};

bool isRealtime(const Settings& p)
{
    return p.solver == "realtime";
}

/// A pair of arrows works the motors that are set to it, or if there are none, pushes.
std::vector<KeySpec> arrowKeys(const std::function<bool(const Parameters&)>& isBody)
{
    std::vector<KeySpec> keys;
    for (const bool drives : {true, false}) {
        for (KeySpec key :
             drives ? pushKeys(tr("work the motors")) : pushKeys(tr("push the selected body"), isBody)) {
            const auto pair = key.key == "left" || key.key == "right" ? MotorSpec::Keys::LeftRight
                                                                      : MotorSpec::Keys::UpDown;
            key.suits = [=](const Scene& scene) { return scene.hasMotorOn(pair) == drives; };
            keys.push_back(key);
        }
    }
    return keys;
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
        {"atwood",
         tr("Atwood's machine"),
         {},
         {},
         graphing({{{"heavy.vy", "light.vy"}}, {{"rope.force"}}, {{"energy"}}}, 3),
         once(atwood)},
        {"cart",
         tr("A cart and a hanging weight"),
         {},
         {},
         graphing({{{"cart.vx"}}, {{"rope.force"}}, {{"energy"}}}, 3),
         once(cart)},
        {"car",
         tr("A car to drive"),
         {},
         {},
         graphing({{{"car.vx"}}, {{"rear axle.torque"}}, {{"work", "kinetic"}}}),
         once(car)},
        {"trebuchet",
         tr("A trebuchet"),
         {},
         {},
         graphing({{{"stone.vx", "stone.vy"}}, {{"stone.y"}}, {{"energy"}}}, 4),
         once(trebuchet)},
        {"crane",
         tr("A crane to work"),
         {},
         {},
         graphing({{{"hinge.torque"}}, {{"cable.force"}}, {{"work"}}}),
         once(crane)},
        {"crank",
         tr("A crank and piston"),
         {},
         {},
         graphing({{{"piston.x"}}, {{"piston.vx"}}, {{"rod.force"}}}, 6),
         once(crank)},
        {"ragdoll",
         tr("A ragdoll with limits"),
         {},
         {},
         graphing({{{"thigh.angle", "shin.angle"}}, {{"head.vy"}}, {{"energy"}}}, 5),
         once(ragdoll)},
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
        {"sleep", tr("What sleep is for"), realtime, lanesOf("sleep", {true, false}),
         graphing({{{"asleep"}}, {{"kinetic"}}}, 8), once(sleepers)},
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
        {&Settings::sleep,
         switchParameter(
             "sleep", tr("Sleep"), true,
             tr("Groups of bodies that have come to rest cost nothing until something wakes them."))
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
        keepDropped(document);
        restart(document);
    };
    return {
        .key = "sandbox",
        .title = tr("Sandbox"),
        .group = tr("Collisions"),
        .summary = tr("Build any scene, and run it exactly or as a game would."),
        .parameters = specsOf(Settings::parameters()),
        .signalSpecs = afterSceneSignals(
            {{.key = "work", .label = tr("Work of the motors"), .unit = "J", .leastSpan = 1e-3},
             {"asleep", tr("Bodies asleep"), ""}}),
        .presets = sandboxPresets(),
        .view = graphing({{{"kinetic"}}, {{"energy"}}}),
        .display = {.layers = {Layer::Velocity, Layer::Force, Layer::Energy, Layer::Events},
                    .arrangement = Arrangement::Stage},
        .interaction =
            {.actions =
                 {{.label = tr("Edit the start"), .edits = editStart, .shortcut = "E"},
                  {.label = tr("Add a boundary"), .edits = addBoundary},
                  {.label = tr("Select all"), .edits = pickAll, .shortcut = "Ctrl+A"},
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
             .keys = arrowKeys(isBody)},
        .editor = SceneEditor{[](const Settings& p, const Experiment& experiment) {
                                  return Sandbox(experiment, p);
                              },
                              selectionIn, copyPicked, deletePicked, paste},
    };
}

} // namespace timestep::sandbox
