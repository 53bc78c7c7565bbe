#pragma once

#include "engine/rigid/exact/exact_solver.h"
#include "engine/rigid/realtime/realtime_solver.h"

namespace timestep {

struct ContactForce {
    BodyId a;
    BodyId b;
    Vec2 point;
    Vec2 normal; ///< from a to b
    Vec2 force;  ///< on b, as a mean over the last step
};

// Those of one body, or of all.
std::vector<ContactForce> contactForces(const WorldState& world, const ExactSolver& solver,
                                        std::optional<int> body);
std::vector<ContactForce> contactForces(const WorldState& world, const RealtimeSolver& solver, double dt,
                                        std::optional<int> body);

} // namespace timestep
