#pragma once

#include "engine/rigid/exact/body_matrix.h"

namespace timestep {

/// Solves a constraint problem by the augmented Lagrangian method, with sparse factorisations.
///
/// By Gauss's principle of least constraint, the new velocities v are those nearest to the old v₀, in kinetic
/// energy, that meet the rows. Each row is stood in for by a stiff penalty D about its last impulse λ̄,
///
///     λ(v) = clamp(λ̄ + D·(target − J·v)),
///
/// and Newton's method solves M·(v − v₀) = Σ Jᵀ·λ(v). That is the minimum of a convex function, so with a
/// line search it always converges, whatever the masses. Then λ̄ takes the value λ, friction's bounds are
/// brought up to date, and it is done again, which leaves no trace of the penalty. Rows that contradict each
/// other end in a least-squares compromise, at finite speeds.
class DirectSolver {
public:
    /// Returns the most that a row's speed is still out by; or nothing, if the matrix is too large.
    std::optional<double> solve(ConstraintProblem& problem, double tolerance, std::size_t& work);

private:
    struct Row {
        double penalty; ///< D
        double mostPenalty;
        double startImpulse; ///< which v₀ includes
        double shortfall;    ///< target − J·v
        double unclamped;    ///< λ(v), but for its bounds
        double rate;         ///< J × the Newton step
    };

    struct Kink {
        double at; ///< the share of the Newton step at which a row reaches or leaves a bound
        double curvature;
    };

    void choosePenalties(const ConstraintProblem& problem);
    void start(ConstraintProblem& problem);
    bool findNewtonStep(const ConstraintProblem& problem, std::size_t& work);
    double mismatchOfWholeStep(const ConstraintProblem& problem) const;
    double searchLine(const ConstraintProblem& problem);
    double advance(double share);
    double penaltyErrorOfWholeStep(const ConstraintProblem& problem) const;
    void keepImpulses(ConstraintProblem& problem);
    double updateFriction(ConstraintProblem& problem, double share);
    bool stiffen();
    void centre(const ConstraintProblem& problem);

    BodyMatrix matrix_;
    std::vector<Row> rows_;
    std::vector<double> weights_; ///< that the matrix was factorised with
    std::vector<double> change_;  ///< v − v₀, three numbers to a body
    std::vector<double> step_;
    std::vector<double> masses_;
    std::vector<Kink> kinks_;
    double conditioning_ = 1; ///< the largest penalty, over its row's effective mass
};

} // namespace timestep
