#include "lessons/impulse/working.h"

#include "lessons/common/drawing.h"
#include "workbench/text/text.h"
#include "workbench/text/write_number.h"

namespace timestep::impulse {

namespace {

std::string figure(double value)
{
    return quantity(std::abs(value) < 1e-9 ? 0 : value, "", 4);
}

std::string figures(Vec2 value)
{
    return fmt::format("({}, {})", figure(value.x), figure(value.y));
}

/// Two flat faces touch at two points, whose impulses add up to one at their centre of pressure.
Instant::Collision wholeCollision(const Instant& impact)
{
    const std::vector<Instant::Collision>& collisions = impact.rounds[0].collisions;
    Instant::Collision whole = collisions[0];
    for (const Instant::Collision& collision : std::span(collisions).subspan(1)) {
        whole.impulse = whole.impulse + collision.impulse;
        whole.point = whole.point +
                      (collision.point - whole.point) * (collision.impulse.x / (whole.impulse.x + 1e-300));
    }
    return whole;
}

Vec2 relativeAt(const std::vector<Motion>& motion, Vec2 point)
{
    return motion[1].velocityAt(point) - motion[0].velocityAt(point);
}

std::vector<Note> totals(const SceneWorld& world, const Instant& impact, bool withAfter)
{
    const Totals before = totalsOf(world.state(), impact.before);
    const Totals after = totalsOf(world.state(), impact.rounds.back().after);
    const auto change = [&](const std::string& from, const std::string& to) {
        return withAfter ? fmt::format("{} → {}", from, to) : from;
    };
    return {{tr("momentum  {}\u00a0kg·m\u2060/\u2060s",
                change(figures(before.momentum), figures(after.momentum)))},
            {tr("kinetic energy  {} J", change(figure(before.kinetic), figure(after.kinetic)))}};
}

std::vector<Note> impulseLines(const SceneWorld& world, const Instant& impact,
                               const Instant::Collision& collision, double along)
{
    std::vector<std::string> terms;
    double inverseMass = 0;
    for (const bool ofTurning : {false, true}) {
        for (const int body : {0, 1}) {
            const InverseMass& own = world.state().bodies()[body].inverseMass;
            const double term =
                ofTurning
                    ? own.angular * square(cross(collision.point - impact.before[body].x, collision.normal))
                    : own.linear;
            inverseMass += term;
            if (!ofTurning || term > 1e-9) {
                terms.push_back(figure(term));
            }
        }
    }
    const double alone = -(1 + collision.restitution) * along / inverseMass;
    std::vector<Note> lines{
        {terms.size() > 2 ? "j = −(1 + e)·vₙ ÷ Σ(1/m + (r×n)²/I)" : "j = −(1 + e)·vₙ ÷ (1/ma + 1/mb)",
         Note::Style::Muted},
        {fmt::format("= {} × {} ÷ ({}) = {} N·s", figure(1 + collision.restitution), figure(-along),
                     joined(terms, " + "), figure(alone))}};
    if (std::abs(alone - collision.impulse.x) > 1e-6 * alone) {
        lines.push_back({tr("Solved together with friction, or a second point, j = {} N·s",
                            figure(collision.impulse.x))});
    }
    if (std::abs(collision.impulse.y) > 1e-9) {
        lines.push_back({tr("Friction adds {} N·s along the surface, of at most μ·j = {}",
                            figure(std::abs(collision.impulse.y)),
                            figure(world.state().friction(0, 1) * collision.impulse.x))});
    }
    return lines;
}

std::vector<Note> changeLines(const SceneWorld& world, const Instant& impact)
{
    std::vector<Note> lines{{"Δv = ±j/m,  Δω = ±(r×j)/I", Note::Style::Muted}};
    for (const int body : {0, 1}) {
        const Motion& after = impact.rounds[0].after[body];
        lines.push_back(
            {world.state().bodies()[body].isDynamic()
                 ? fmt::format("{}:  Δv = {} m/s,  Δω\u00a0=\u00a0{}\u00a0rad/s", world.scene().nameOf(body),
                               figures(after.v - impact.before[body].v),
                               figure(after.spin - impact.before[body].spin))
                 : tr("{}:  1/m = 0, so it does not move", world.scene().nameOf(body))});
    }
    return lines;
}

} // namespace

std::vector<Note> working(const SceneWorld& world, const Instant& impact, int phase)
{
    const Instant::Collision collision = wholeCollision(impact);
    const Vec2 relative = relativeAt(impact.before, collision.point);
    const double along = dot(relative, collision.normal);
    const double parting = dot(relativeAt(impact.rounds[0].after, collision.point), collision.normal);
    std::vector<Note> last{{tr("vₙ is now {} m/s: already separating, so do nothing.", figure(parting))}};
    std::ranges::copy(totals(world, impact, true), std::back_inserter(last));
    const std::array<std::pair<std::string, std::vector<Note>>, workingPhases + 1> parts{{
        {tr("The impact at {}", quantity(impact.t, "s", 4)), totals(world, impact, true)},
        {tr("They touch"), totals(world, impact, false)},
        {tr("Relative velocity at the contact"), {{fmt::format("v = vb − va = {} m/s", figures(relative))}}},
        {tr("Its part along the normal"),
         {{fmt::format("vₙ = v·n = {}·{} = {} m/s", figures(relative), figures(collision.normal),
                       figure(along))},
          {tr("Negative, so they are closing. If it were not, we would do nothing."), Note::Style::Muted}}},
        {tr("The impulse"), impulseLines(world, impact, collision, along)},
        {tr("Equal and opposite"), changeLines(world, impact)},
        {tr("Check again"), last},
    }};
    std::vector<Note> notes;
    for (int i = std::max(std::min(phase, 1), phase - 1); i <= phase;
         ++i) { // with the phase before, to refer to
        notes.push_back({phase == 0 ? parts[i].first : fmt::format("{}. {}", i, parts[i].first),
                         i == phase ? Note::Style::Strong : Note::Style::Muted});
        std::ranges::copy(parts[i].second, std::back_inserter(notes));
        notes.emplace_back();
    }
    return notes;
}

void drawWorking(Frame& frame, const Instant& impact, int phase)
{
    const Instant::Collision collision = wholeCollision(impact);
    const Vec2 relative = relativeAt(impact.before, collision.point);
    const auto show = [&](Vec2 vector, const std::string& label, bool thin = false) {
        frame.add(Arrow{Role::Ink, collision.point, vector, 0, label, thin});
    };
    const double scale = 2 / (length(relative) + 1e-300);
    frame.add(Path{Role::Guide,
                   {collision.point - perpendicular(collision.normal) * 2,
                    collision.point + perpendicular(collision.normal) * 2}});
    frame.add(Disc{Role::Ink, collision.point, 0.05});
    if (phase == 2 || phase == 3) {
        show(relative * scale, "v", phase == 3);
    }
    if (phase == 3) {
        show(collision.normal, "n", true);
        show(collision.normal * (dot(relative, collision.normal) * scale), "vₙ");
    }
    if (phase == 4 || phase == 5) {
        const Vec2 impulse =
            turned(collision.impulse, collision.normal) * (1.6 / (length(collision.impulse) + 1e-300));
        show(impulse, "j");
        show(-impulse, "−j");
    }
}

} // namespace timestep::impulse
