#pragma once

#include "lessons/sandbox/scene_edits.h"
#include "workbench/lesson/scene_world.h"
#include "workbench/text/round.h"

#include <memory>

namespace timestep::sandbox {

/// What a tool needs to know of the picture that it was taken up in.
struct Board {
    std::shared_ptr<const SceneWorld> shown;
    double grid;
    double reach;
    std::size_t ownBodies; ///< the rest were dropped into the run, and are not in the document

    double snapped(double value) const
    {
        return Scene::places.clamp(grid > 0 ? roundTo(value, grid) : value);
    }
    Vec2 snapped(Vec2 point) const { return {snapped(point.x), snapped(point.y)}; }
    Vec2 snappedDirection(Vec2 span) const
    {
        return headingInDegrees(roundTo(angleOf(span) / degree, grid > 0 ? 5 : 0.1));
    }

    double snappedSize(double size) const
    {
        return Scene::sizes.clamp(std::max(snapped(size), grid > 0 ? grid : reach / 2));
    }

    bool isClick(const Gesture& stroke) const { return length(stroke.back() - stroke.front()) < reach; }

    /// From corner to corner; or for a click, of a handy size about it.
    Bounds boxOf(const Gesture& stroke) const
    {
        const Vec2 from = snapped(stroke.front());
        const Vec2 span = stroke.back() - from;
        if (isClick(stroke)) {
            return Bounds{{from.x, from.x}, {from.y, from.y}}.grown(snappedSize(2.5 * reach));
        }
        Bounds box;
        box.include(from);
        box.include(from + Vec2{std::copysign(snappedSize(std::abs(span.x)), span.x),
                                std::copysign(snappedSize(std::abs(span.y)), span.y)});
        return box;
    }

    std::optional<int> bodyAt(Vec2 point, double within = 0, int except = theWorld) const
    {
        const std::optional<int> body = nearestBody(shown->state(), point, within, except);
        return body < static_cast<int>(ownBodies) ? body : std::nullopt;
    }

    Picked thingAt(Vec2 point) const;

    /// A point of a body that is shown, as it was at the start. One near its centre is taken for that.
    Vec2 atStart(int body, Vec2 point) const;
};

} // namespace timestep::sandbox
