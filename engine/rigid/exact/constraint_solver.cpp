#include "engine/rigid/exact/constraint_solver.h"

namespace timestep {

double ConstraintSolver::solve(ConstraintProblem& problem, double tolerance, bool isAtRest)
{
    // Sweeps pass an impulse on by one body at a time, so they crawl along a chain or under a heavy load.
    const bool hasJoints = std::ranges::any_of(problem.rows, &ConstraintRow::isEquality);
    // These cost about what a direct solve would.
    const std::size_t mostSweeps = std::clamp<std::size_t>(problem.rows.size() / 2, 8, 300);
    if (!hasJoints) {
        if (const double residual = iterative_.solve(problem, tolerance, mostSweeps, work);
            residual <= tolerance) {
            return residual;
        }
    }
    const std::optional<double> residual =
        direct_.solve(problem, isAtRest ? std::min(tolerance, 1e-8) : tolerance, work);
    return residual ? *residual : iterative_.solve(problem, tolerance, mostSweeps, work);
}

} // namespace timestep
