#include "lessons/rigid/rigid_picture.h"

#include "lessons/common/drawing.h"
#include "lessons/rigid/link_picture.h"
#include "workbench/lesson/noise.h"
#include "workbench/text/text.h"
#include "workbench/text/write_number.h"

#include <algorithm>

namespace timestep {

namespace {

constexpr int mostArrows = 16;

std::string describe(const ImpactRules& rules)
{
    std::vector<std::string> parts;
    if (rules.stick) {
        parts.push_back(*rules.stick ? tr("sticks") : tr("never sticks"));
    }
    if (rules.scale) {
        parts.push_back(tr("bounce × {}", numberText(*rules.scale)));
    }
    if (rules.threshold) {
        parts.push_back(tr("no bounce below {}", quantity(*rules.threshold, "m/s")));
    }
    if (rules.falloff) {
        parts.push_back(tr("× {} when fast", numberText(rules.falloff->factor)));
    }
    return joined(parts, ", ");
}

Crowd crowdOf(const SceneWorld& world, std::span<const Motion> motion, bool ofFixtures,
              std::span<const int> selected)
{
    Crowd crowd{ofFixtures ? Role::Fixture : Role::Part};
    for (int i = 0; i < world.bodyCount(); ++i) {
        const Body& body = world.state().bodies()[i];
        if ((body.type == BodyType::Static) != ofFixtures) {
            continue;
        }
        const Pose pose = motion[i].pose();
        const Role role = selected.size() > mostArrows && std::ranges::binary_search(selected, i) ? Role::Glow
                          : body.type == BodyType::Kinematic                                      ? Role::Link
                                                             : crowd.role;
        const float awake =
            (world.bodyCount() > mostArrows ? 0.15F : 0.4F) + 0.1F * static_cast<float>(i % 3);
        const float paleness = role != Role::Part ? 0 : world.isAsleep({i}) ? 0.88F : awake;
        const auto figure = static_cast<int>(world.scene().bodies[i]->colour.value_or(i));
        for (int fixture = body.firstFixture; fixture < body.endFixture; ++fixture) {
            const Convex& shape = world.state().fixtures()[fixture].shape;
            const auto first = static_cast<int>(crowd.corners.size());
            for (const Vec2 corner : shape.hull.corners) {
                crowd.corners.push_back(pose.toWorld(corner));
            }
            if (shape.isCircle) {
                crowd.corners.push_back(crowd.corners.back() + pose.rotation * shape.outer);
            }
            crowd.members.push_back(
                {role, first, static_cast<int>(crowd.corners.size()) - first, paleness, figure});
        }
    }
    return crowd;
}

} // namespace

std::vector<Vec2> closedOutline(const Hull& hull)
{
    std::vector<Vec2> line =
        hull.edgeCount() == 0 ? arc(hull.corners[0], hull.radius, 0, 2 * pi) : hull.corners;
    line.push_back(line.front());
    return line;
}

void drawWorld(Frame& frame, const SceneWorld& world, std::span<const Motion> motion,
               std::span<const int> selected)
{
    frame.add(crowdOf(world, motion, true, selected));
    for (const Zone& zone : world.scene().zones) {
        drawHull(frame, Role::Tint, Hull::box(zone.area));
        frame.add(
            Caption{Role::Guide, {zone.area.x.middle(), zone.area.y.low}, describe(zone.impact), {0, -1}});
    }

    frame.add(crowdOf(world, motion, false, selected));
    for (const int body : selected.first(selected.size() > mostArrows ? 0 : selected.size())) {
        for (const Hull& hull : world.outline({body})) {
            frame.add(Path{Role::Glow, closedOutline(hull), 0.35 * pointerReach(frame.stage)});
        }
    }
    drawLinks(frame, world, motion);

    double typical = 4;
    for (int i = 0; world.bodyCount() <= mostArrows && i < world.bodyCount(); ++i) {
        typical = std::max(typical, length(world.scene().bodies[i]->velocity));
    }
    for (int i = 0; i < world.bodyCount(); ++i) {
        if (world.bodyCount() <= mostArrows || (selected.size() == 1 && i == selected[0])) {
            frame.add(
                Arrow{Role::Velocity, motion[i].x, motion[i].v,
                      std::max(typical, std::sqrt(world.state().gravityStrength() * frame.stage.y.size()))});
        }
    }
}

void drawNames(Frame& frame, const SceneWorld& world, std::span<const Motion> motion)
{
    for (int i = 0; i < world.bodyCount(); ++i) {
        const Body& body = world.state().bodies()[i];
        if (body.isDynamic()) {
            const Bounds box = world.state().fixtures()[body.endFixture - 1].shape.boundsAt(motion[i].pose());
            frame.add(Caption{Role::Ink, {motion[i].x.x, box.y.high}, world.scene().bodies[i]->name, {0, 1}});
        }
    }
}

void drawSparks(Frame& frame, const std::vector<Event>& impacts, double t)
{
    for (const Event& impact : impacts) {
        const double strength = portable::log2(1 + std::max(0.0, impact.energyLost));
        const double age = (t - impact.t) / sparkLife;
        const auto seed = static_cast<std::uint64_t>(impact.t * 1e6);
        for (std::int64_t i = 0; i < std::lround(std::min(12.0, 2 * strength)); ++i) {
            const Vec2 way = turned(heading(noise(seed, 2 * i, -0.9, 0.9)), perpendicular(impact.normal)) *
                             (i % 2 == 0 ? 1 : -1);
            const double reach =
                pointerReach(frame.stage) * (1.5 + strength) * noise(seed, 2 * i + 1, 0.6, 1.4);
            frame.add(Path{
                Role::Glow,
                {impact.point + way * (reach * age), impact.point + way * (reach * (0.35 + 0.65 * age))}});
        }
    }
}

} // namespace timestep
