#pragma once

#include "engine/rigid/exact/direct_solver.h"
#include "engine/rigid/exact/gauss_seidel.h"

namespace timestep {

/// Solves constraint problems: by Gauss-Seidel sweeps where a few will do, and otherwise directly.
class ConstraintSolver {
public:
    /// The work so far, in about the time that a sweep takes over one row. Others add their own.
    std::size_t work = 0;

    /// Until no row's speed is out by more than `tolerance`, or no impulses can do better. Returns the most
    /// that one is out by. For bodies at rest, a direct solve goes further, since its answer will serve
    /// again.
    double solve(ConstraintProblem& problem, double tolerance, bool isAtRest = false);

private:
    GaussSeidel iterative_;
    DirectSolver direct_;
};

} // namespace timestep
