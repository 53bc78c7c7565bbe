#include "ui/scene/grip.h"

#include <QLineF>
#include <algorithm>
#include <limits>

namespace timestep {

std::optional<Grip> rulerGripAt(const Ruler& ruler, const Camera& camera, QPointF pixel)
{
    std::array<Vec2, 2> ends;
    for (const std::size_t end : {1, 0}) {
        const QPointF at = camera.toPixels(ruler.ends[end]);
        ends[end] = {at.x(), at.y()};
        if (QLineF(at, pixel).length() < 12) {
            return Grip{Grip::Kind::RulerEnd, camera, ruler.ends[end] - camera.toMetres(pixel), end};
        }
    }
    const Vec2 pointer{pixel.x(), pixel.y()};
    const bool onTape = length(nearestOnSegment(pointer, ends[0], ends[1]) - pointer) < 12;
    return onTape ? std::optional(Grip{Grip::Kind::Ruler, camera, ruler.ends[0] - camera.toMetres(pixel)})
                  : std::nullopt;
}

Grip viewGripAt(const Pane& pane, const Viewpoint& viewpoint, QPointF pixel)
{
    return {Grip::Kind::View, pane.camera, viewpoint.pan + pane.camera.toMetres(pixel)};
}

namespace {

std::optional<Grip> areaGripAt(const Pane& pane, QPointF pixel)
{
    const Vec2 point = pane.camera.toMetres(pixel);
    for (const LaneShot* lane : pane.lanes) {
        for (const Handle& handle : lane->frame.handles) {
            if (lane->status != Status::Diverged && handle.covers && handle.covers(point)) {
                return Grip{Grip::Kind::Handle, pane.camera, handle.atPointer ? Vec2{} : handle.at - point,
                            lane->index, handle};
            }
        }
    }
    return std::nullopt;
}

} // namespace

Grip gripAt(const Pane& pane, const Viewpoint& viewpoint, QPointF pixel)
{
    Grip grip = areaGripAt(pane, pixel).value_or(viewGripAt(pane, viewpoint, pixel));
    double nearest = std::numeric_limits<double>::infinity();
    for (const LaneShot* lane : pane.lanes) {
        for (const auto& [drawing, camera, anchor] : pane.projections(lane->frame)) {
            for (const Handle& handle : drawing->handles) {
                const double distance = QLineF(camera.toPixels(handle.at), pixel).length();
                if (lane->status != Status::Diverged && !handle.covers &&
                    distance < std::min(nearest, std::max(14.0, camera.size(handle.radius)))) {
                    nearest = distance;
                    // A figure that is itself dragged moves in the scene.
                    const bool movesFigure = anchor && !handle.sets;
                    const Camera& through = movesFigure ? pane.camera : camera;
                    grip = {Grip::Kind::Handle, through,
                            (movesFigure ? *anchor : handle.at) - through.toMetres(pixel), lane->index,
                            handle};
                }
            }
        }
    }
    return grip;
}

} // namespace timestep
