#pragma once

#include "engine/rigid/exact/exact_solver.h"
#include "engine/rigid/realtime/realtime_solver.h"

namespace timestep {

/// A contact as it is shown.
struct ContactForce {
    int a;
    int b;
    Vec2 point;
    Vec2 normal;
    Vec2 force; ///< on b, as a mean over the last step
};

// Those of one body, or of all.
std::vector<ContactForce> contactForces(const World& world, const ExactSolver& solver,
                                        std::optional<int> body);
std::vector<ContactForce> contactForces(const World& world, const RealtimeSolver& solver, double dt,
                                        std::optional<int> body);

} // namespace timestep
