#include "lessons/impulse/working.h"

#include "engine/text/text.h"
#include "engine/text/write_number.h"
#include "lessons/common/drawing.h"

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
Instant::Blow wholeBlow(const Instant& hit)
{
    const std::vector<Instant::Blow>& blows = hit.rounds[0].blows;
    Instant::Blow whole = blows[0];
    for (const Instant::Blow& blow : std::span(blows).subspan(1)) {
        whole.impulse = whole.impulse + blow.impulse;
        whole.point =
            whole.point + (blow.point - whole.point) * (blow.impulse.x / (whole.impulse.x + 1e-300));
    }
    return whole;
}

Vec2 relativeAt(const std::vector<Motion>& motion, Vec2 point)
{
    return motion[1].velocityAt(point) - motion[0].velocityAt(point);
}

std::vector<Note> totals(World world, const Instant& hit, bool withAfter)
{
    std::ranges::copy(hit.before, world.motion.begin());
    const World::Totals before = world.totals();
    std::ranges::copy(hit.rounds.back().after, world.motion.begin());
    const World::Totals after = world.totals();
    const auto change = [&](const std::string& from, const std::string& to) {
        return withAfter ? fmt::format("{} → {}", from, to) : from;
    };
    return {{tr("momentum  {}\u00a0kg·m\u2060/\u2060s",
                change(figures(before.momentum), figures(after.momentum)))},
            {tr("kinetic energy  {} J", change(figure(before.kinetic), figure(after.kinetic)))}};
}

std::vector<Note> impulseLines(const World& world, const Instant& hit, const Instant::Blow& blow,
                               double along)
{
    std::vector<std::string> terms;
    double mobility = 0;
    for (const bool ofTurning : {false, true}) {
        for (const int body : {0, 1}) {
            const Mobility& own = world.bodies()[body].mobility;
            const double term =
                ofTurning ? own.angular * square(cross(blow.point - hit.before[body].x, blow.normal))
                          : own.linear;
            mobility += term;
            if (!ofTurning || term > 1e-9) {
                terms.push_back(figure(term));
            }
        }
    }
    const double alone = -(1 + blow.restitution) * along / mobility;
    std::vector<Note> lines{
        {terms.size() > 2 ? "j = −(1 + e)·vₙ ÷ Σ(1/m + (r×n)²/I)" : "j = −(1 + e)·vₙ ÷ (1/ma + 1/mb)",
         Note::Style::Muted},
        {fmt::format("= {} × {} ÷ ({}) = {} N·s", figure(1 + blow.restitution), figure(-along),
                     joined(terms, " + "), figure(alone))}};
    if (std::abs(alone - blow.impulse.x) > 1e-6 * alone) {
        lines.push_back(
            {tr("Solved together with friction, or a second point, j = {} N·s", figure(blow.impulse.x))});
    }
    if (std::abs(blow.impulse.y) > 1e-9) {
        lines.push_back(
            {tr("Friction adds {} N·s along the surface, of at most μ·j = {}",
                figure(std::abs(blow.impulse.y)), figure(world.friction(0, 1) * blow.impulse.x))});
    }
    return lines;
}

std::vector<Note> changeLines(const World& world, const Instant& hit)
{
    std::vector<Note> lines{{"Δv = ±j/m,  Δω = ±(r×j)/I", Note::Style::Muted}};
    for (const int body : {0, 1}) {
        const Motion& after = hit.rounds[0].after[body];
        lines.push_back({world.bodies()[body].isDynamic()
                             ? fmt::format("{}:  Δv = {} m/s,  Δω\u00a0=\u00a0{}\u00a0rad/s",
                                           world.scene().nameOf(body), figures(after.v - hit.before[body].v),
                                           figure(after.spin - hit.before[body].spin))
                             : tr("{}:  1/m = 0, so it does not move", world.scene().nameOf(body))});
    }
    return lines;
}

} // namespace

std::vector<Note> working(const World& world, const Instant& hit, int phase)
{
    const Instant::Blow blow = wholeBlow(hit);
    const Vec2 relative = relativeAt(hit.before, blow.point);
    const double along = dot(relative, blow.normal);
    const double parting = dot(relativeAt(hit.rounds[0].after, blow.point), blow.normal);
    std::vector<Note> last{{tr("vₙ is now {} m/s: already separating, so do nothing.", figure(parting))}};
    std::ranges::copy(totals(world, hit, true), std::back_inserter(last));
    const std::array<std::pair<std::string, std::vector<Note>>, workingPhases + 1> parts{{
        {tr("The hit at {}", quantity(hit.t, "s", 4)), totals(world, hit, true)},
        {tr("They touch"), totals(world, hit, false)},
        {tr("Relative velocity at the contact"), {{fmt::format("v = vb − va = {} m/s", figures(relative))}}},
        {tr("Its part along the normal"),
         {{fmt::format("vₙ = v·n = {}·{} = {} m/s", figures(relative), figures(blow.normal), figure(along))},
          {tr("Negative, so they are closing. If it were not, we would do nothing."), Note::Style::Muted}}},
        {tr("The impulse"), impulseLines(world, hit, blow, along)},
        {tr("Equal and opposite"), changeLines(world, hit)},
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

void drawWorking(Frame& frame, const Instant& hit, int phase)
{
    const Instant::Blow blow = wholeBlow(hit);
    const Vec2 relative = relativeAt(hit.before, blow.point);
    const auto show = [&](Vec2 vector, const std::string& label, bool thin = false) {
        frame.add(Arrow{Role::Ink, blow.point, vector, 0, label, thin});
    };
    const double scale = 2 / (length(relative) + 1e-300);
    frame.add(
        Path{Role::Guide,
             {blow.point - perpendicular(blow.normal) * 2, blow.point + perpendicular(blow.normal) * 2}});
    frame.add(Disc{Role::Ink, blow.point, 0.05});
    if (phase == 2 || phase == 3) {
        show(relative * scale, "v", phase == 3);
    }
    if (phase == 3) {
        show(blow.normal, "n", true);
        show(blow.normal * (dot(relative, blow.normal) * scale), "vₙ");
    }
    if (phase == 4 || phase == 5) {
        const Vec2 impulse = turned(blow.impulse, blow.normal) * (1.6 / (length(blow.impulse) + 1e-300));
        show(impulse, "j");
        show(-impulse, "−j");
    }
}

} // namespace timestep::impulse
