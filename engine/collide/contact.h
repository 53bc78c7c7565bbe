#pragma once

#include "engine/collide/hull.h"

#include <optional>

namespace timestep {

/// How two shapes lie to each other.
struct Contact {
    double gap = 0; ///< the distance between them; if they overlap, minus the least move that parts them
    Vec2 normal;    ///< from the first toward the second. While they are apart, it is a separating axis
    Vec2 point;     ///< midway between their nearest, or deepest, places

    /// Where two flat faces meet, `point` and this are the two ends of their overlap.
    std::optional<Vec2> otherPoint;

    bool touches() const { return gap <= 0; }
};

Contact contactBetween(const Hull& a, const Hull& b);

} // namespace timestep
