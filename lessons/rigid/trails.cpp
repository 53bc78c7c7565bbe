#include "lessons/rigid/trails.h"

namespace timestep {

Trails::Trails(const SceneWorld& world)
{
    for (int body = 0; body < world.bodyCount() && trails_.size() < mostTrails; ++body) {
        if (world.scene().bodies[body]->hasTrail) {
            trails_.push_back({body, {world.state().motion[body].x}});
        }
    }
}

void Trails::note(const SceneWorld& world)
{
    for (auto& [body, points] : trails_) {
        // Points are spaced by distance, so that a trail stays while its body rests.
        if (const Vec2 now = world.state().motion[body].x;
            length(now - points.back()) > world.state().bodies()[body].thickness / 4) {
            points.erase(points.begin(), points.begin() + (points.size() == mostPoints ? 1 : 0));
            points.push_back(now);
        }
    }
}

void Trails::draw(Frame& frame, const SceneWorld& world) const
{
    for (auto [body, points] : trails_) {
        points.push_back(world.state().motion[body].x);
        frame.add(Path{.role = Role::Part,
                       .points = std::move(points),
                       .figure = world.scene().bodies[body]->colour.value_or(body)});
    }
}

} // namespace timestep
