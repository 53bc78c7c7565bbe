#include "lessons/sandbox/pipeline.h"

#include "engine/rigid/contact_forces.h"
#include "lessons/common/drawing.h"
#include "lessons/rigid/rigid_picture.h"
#include "workbench/text/text.h"
#include "workbench/text/write_number.h"

namespace timestep::sandbox {

namespace {

/// Too many for arrowheads to be told apart are drawn as plain lines.
void drawLines(Frame& frame, const std::vector<std::pair<Vec2, Vec2>>& lines, bool asArrows)
{
    Mesh mesh{Role::Ink};
    for (const auto& [from, to] : lines) {
        if (asArrows && lines.size() < 300) {
            frame.add(Arrow{Role::Ink, from, to - from, 0, "", true});
            continue;
        }
        const auto first = static_cast<int>(mesh.vertices.size());
        mesh.lines.push_back({first, first + 1});
        for (const Vec2 end : {from, to}) {
            mesh.vertices.push_back({static_cast<float>(end.x), static_cast<float>(end.y)});
        }
    }
    frame.add(std::move(mesh));
}

/// Arrows from `at`, scaled so that the longest is `longest`.
void drawScaled(Frame& frame, std::vector<std::pair<Vec2, Vec2>> arrows, double longest)
{
    double largest = 1e-300;
    for (const auto& [at, vector] : arrows) {
        largest = std::max(largest, length(vector));
    }
    for (std::pair<Vec2, Vec2>& arrow : arrows) {
        arrow.second = arrow.first + arrow.second * (longest / largest);
    }
    drawLines(frame, arrows, true);
}

void drawPairs(Frame& frame, const SceneWorld& world, const ContactSet& contacts)
{
    const std::vector<Bounds>& boxes = contacts.boxes();
    const auto near = [&](int fixture, int other) { // a wall is joined at its nearest place
        const Bounds& box = boxes[fixture];
        const Vec2 to = boxes[other].centre();
        return world.state().bodies()[world.state().fixtures()[fixture].body].isDynamic()
                   ? box.centre()
                   : Vec2{box.x.clamp(to.x), box.y.clamp(to.y)};
    };
    std::vector<std::pair<Vec2, Vec2>> lines;
    lines.reserve(contacts.pairs().size());
    for (const ContactSet::Pair& pair : contacts.pairs()) {
        lines.emplace_back(near(pair.fixtureA, pair.fixtureB), near(pair.fixtureB, pair.fixtureA));
    }
    for (const Bounds& box : std::span(boxes).first(boxes.size() < 100 ? boxes.size() : 0)) {
        drawHull(frame, Role::Guide, Hull::box(box));
    }
    drawLines(frame, lines, false);
}

} // namespace

void drawPipeline(Frame& frame, int phase, const SceneWorld& world, double dt)
{
    SceneWorld after = world;
    StageTimes times;
    after.step(dt, &times);
    const RealtimeSolver& solver = *after.realtimeSolver();
    const std::vector<ContactForce> contacts = contactForces(world.state(), solver, dt, std::nullopt);
    const auto stage = static_cast<StageTimes::Stage>(std::min<int>(phase, StageTimes::Count) - 1);
    drawWorld(frame, world, stage == StageTimes::Positions ? after.state().motion : world.state().motion);

    std::vector<std::pair<Vec2, Vec2>> marks;
    for (int body = 0;
         body < world.bodyCount() && (stage == StageTimes::Forces || stage == StageTimes::Positions);
         ++body) {
        marks.emplace_back(world.state().motion[body].x,
                           stage == StageTimes::Forces
                               ? world.state().steadyAcceleration(body) * world.state().bodies()[body].mass
                               : after.state().motion[body].x - world.state().motion[body].x);
    }
    for (const ContactForce& contact : stage == StageTimes::Contacts || stage == StageTimes::Impulses
                                           ? contacts
                                           : std::vector<ContactForce>()) {
        marks.emplace_back(contact.point, stage == StageTimes::Contacts ? contact.normal : contact.force);
    }
    if (stage == StageTimes::Pairs) {
        drawPairs(frame, world, solver.contacts());
    } else {
        drawScaled(frame, marks,
                   (stage == StageTimes::Contacts ? 0.6 : 1.6) * world.state().typicalThickness());
    }

    const std::array<std::pair<std::string, std::string>, StageTimes::Count> stages{{
        {tr("Forces"), tr("Gravity and springs change each velocity.")},
        {tr("{} candidate pairs", solver.contacts().pairs().size()),
         tr("Only bodies whose boxes overlap can touch.")},
        {tr("{} contacts", contacts.size()), tr("Each has a point, a normal and a gap.")},
        {tr("Impulses"),
         tr("Each contact is stopped from closing, twice in each of {} substeps.", solver.lastSubsteps())},
        {tr("New positions"), tr("Each body moves by its velocity. The arrows are magnified.")},
    }};
    for (int i = 0; i < StageTimes::Count; ++i) {
        frame.board.push_back(
            {fmt::format("{}. {}: {}", i + 1, stages[i].first, quantity(1e6 * times.seconds[i], "µs")),
             i == stage ? Note::Style::Strong : Note::Style::Muted});
    }
    frame.board.insert(frame.board.end(), {{}, {stages[stage].second}});
}

} // namespace timestep::sandbox
