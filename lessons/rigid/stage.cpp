#include "lessons/rigid/stage.h"

#include "engine/collide/broad_phase.h"
#include "lessons/common/drawing.h"

namespace timestep {

namespace {

Bounds boundsOfBodies(const WorldState& world, bool withStatic)
{
    Bounds all;
    for (const Fixture& fixture : world.fixtures()) {
        if (withStatic || world.bodies()[fixture.body].type != BodyType::Static) {
            all.include(fixture.shape.boundsAt(world.motion[fixture.body].pose()));
        }
    }
    return all;
}

Bounds boundsOfLinks(const Scene& scene)
{
    Bounds all;
    for (const JointSpec& joint : scene.joints) {
        std::ranges::for_each(joint.points, [&](Vec2 point) { all.include(point); });
    }
    for (const SpringSpec& spring : scene.springs) {
        all.include(spring.from);
        all.include(spring.to);
    }
    return all;
}

/// By a rough run of a copy, which lasts for four seconds, or for less in a large scene.
Bounds forecastOf(const World& start)
{
    World world = start;
    WorldSettings rough = world.settings();
    rough.solver = Solver::Realtime;
    rough.substeps = 8;
    world.configure(rough);
    Bounds visited;
    try {
        for (std::size_t steps = std::min<std::size_t>(120, 20'000 / world.state().fixtures().size());
             steps > 0; --steps) {
            world.step(1.0 / 30);
            visited.include(boundsOfBodies(world.state(), false));
        }
    } catch (const TooCrowded&) {
        return {};
    }
    return visited;
}

Bounds clampedTo(const Bounds& room, const Bounds& box)
{
    return {{room.x.clamp(box.x.low), room.x.clamp(box.x.high)},
            {room.y.clamp(box.y.low), room.y.clamp(box.y.high)}};
}

} // namespace

Bounds stageOf(const SceneWorld& world)
{
    if (const auto& own = world.scene().stage; own && own->x.size() > 0 && own->y.size() > 0) {
        return *own;
    }
    Bounds all = boundsOfBodies(world.state(), true);
    Bounds moving = boundsOfBodies(world.state(), false);
    if (moving.x.empty()) {
        return all.x.empty() ? Bounds{{-8, 8}, {-1, 8}} : framed(all, 0.05, 0);
    }
    moving.include(boundsOfLinks(world.scene()));
    all.include(moving);
    const double size = std::max(moving.x.size(), moving.y.size());
    Bounds stage = moving.grown(0.3 * size);
    stage.include(clampedTo(moving.grown(std::max(0.5 * size, std::min(4 * size, 2.0))), all));

    // What falls or flies off for ever is not followed far, or all else would be a dot.
    Bounds room = all.grown(std::max(2 * size, std::min(10 * size, 3.0)));
    room.y.high += 50 * size;
    if (const Bounds visited = forecastOf(world); !visited.x.empty() && !visited.y.empty()) {
        stage.include(clampedTo(clampedTo(moving.grown(100 * size), room), visited));
    }
    return framed(stage, 0.03, 0);
}

} // namespace timestep
