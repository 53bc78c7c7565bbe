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

/// Only these can have seams.
inline bool mayHaveSeams(const Body& body)
{
    return body.exists && (body.type == BodyType::Static || body.fixtureCount() > 1);
}

/// Those of each fixture.
std::vector<std::vector<Neighbour>> findNeighbours(const std::vector<Body>& bodies,
                                                   const std::vector<Fixture>& fixtures,
                                                   const std::vector<Motion>& motion);

} // namespace timestep
