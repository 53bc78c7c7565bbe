#pragma once

#include "engine/rigid/body.h"

namespace timestep {

/// A polygon that touches another of the same body, or of the static scenery. The corners and sides that they
/// hide from each other are no part of the surface.
struct Neighbour {
    Convex shape; ///< in the frame of the other's body
    int body;

    /// Whether it holds the point, and carries on from there toward `outward`.
    bool covers(Vec2 point, Vec2 outward, double tolerance) const;
};

/// Those of each piece.
std::vector<std::vector<Neighbour>> findNeighbours(const std::vector<Body>& bodies,
                                                   const std::vector<Piece>& pieces,
                                                   const std::vector<Motion>& motion);

} // namespace timestep
