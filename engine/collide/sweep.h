#pragma once

#include "engine/collide/hull.h"

#include <optional>

namespace timestep {

struct Hit {
    double fraction; ///< of the way along the move
    Vec2 normal;     ///< out of the obstacle
};

/// The first touch of `obstacle` as `moving` slides by `move`, however long that is. Shapes that start
/// touching hit at once if they are closing, and not at all if they are parting.
std::optional<Hit> sweep(const Hull& moving, Vec2 move, const Hull& obstacle);

} // namespace timestep
