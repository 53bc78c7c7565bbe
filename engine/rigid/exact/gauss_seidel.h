#pragma once

#include "engine/rigid/exact/constraint_problem.h"

namespace timestep {

/// Solves a constraint problem by projected Gauss-Seidel: each row in turn is given the impulse that
/// satisfies it. After each sweep the impulses also carry on in the direction that they have been going, as
/// in conjugate gradients. This is the nonsmooth nonlinear conjugate gradient method of Silcowitz-Hansen,
/// Niebe and Erleben.
class GaussSeidel {
public:
    /// Returns the largest change of a row's speed in the last sweep.
    double solve(ConstraintProblem& problem, double tolerance, std::size_t mostSweeps, std::size_t& work);

private:
    using Triple = std::array<double, 3>; ///< x, y and turning

    /// A row, packed for the sweeps.
    struct Row {
        Triple jacobianA;
        Triple jacobianB;
        Triple responseA; ///< M⁻¹·Jᵀ
        Triple responseB;
        double target;
        double compliance;
        double effectiveMass;
        double inverseEffectiveMass;
        Interval bounds;
        double friction;
        double impulse;
        double change;    ///< in this sweep
        double direction; ///< of the conjugate gradients
        int a;
        int b;
        int normalRow; ///< whose impulse bounds its friction
        int number;    ///< in the problem
    };

    struct Progress {
        double largest = 0;
        double squared = 0;
    };

    void pack(const ConstraintProblem& problem);
    static void apply(const Row& row, double impulse, std::vector<Triple>& velocities);
    static double projectedImpulse(const Row& row, double speed, double grip);
    Progress sweep();
    void extrapolate(double momentum);

    std::vector<Row> rows_;
    std::vector<int> slotOf_; ///< each body's place among the velocities, or −1
    std::vector<int> bodies_; ///< and back
    std::vector<Triple> velocities_;
    std::vector<Triple> lastVelocities_; ///< at the start of the sweep
    std::vector<Triple> directions_;     ///< what the rows' directions do to the velocities
};

} // namespace timestep
