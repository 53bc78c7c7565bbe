#include "lessons/sandbox/drawing_board.h"

#include "lessons/rigid/link_picture.h"

namespace timestep::sandbox {

Picked Board::thingAt(Vec2 point) const
{
    const Scene& scene = shown->scene();
    const std::optional<int> inside = bodyAt(point);
    for (int link = scene.linkCount() - 1; link >= 0; --link) {
        // Over a body, only a pin or a weld comes first.
        const std::vector<Vec2> course = courseOfLink(*shown, shown->state().motion, link);
        for (std::size_t i = 0; i < course.size() && (!inside || course.size() == 1); ++i) {
            if (length(nearestOnSegment(point, course[i], course[std::min(i + 1, course.size() - 1)]) -
                       point) < 0.8 * reach) {
                return Picked::ofLink(scene, link);
            }
        }
    }
    if (const auto body = bodyAt(point, reach / 2)) {
        return {Picked::Kind::Body, *body};
    }
    const auto zone =
        std::ranges::find_if(scene.zones, [&](const Zone& one) { return one.area.contains(point); });
    return zone == scene.zones.end()
               ? Picked()
               : Picked{Picked::Kind::Zone, static_cast<int>(zone - scene.zones.begin())};
}

Vec2 Board::atStart(int body, Vec2 point) const
{
    if (body == theWorld) {
        return snapped(point);
    }
    const BodySpec& spec = *shown->scene().bodies[body];
    const Body& own = shown->state().bodies()[body];
    const Vec2 local = shown->state().motion[body].pose().toLocal(point);
    const bool isCentral = length(local) < std::max(reach, 0.4 * own.thickness);
    return isCentral ? spec.position
                     : snapped(Pose{spec.position, headingInDegrees(spec.angle)}.toWorld(local));
}

} // namespace timestep::sandbox
