#pragma once

#include "engine/math/interval.h"
#include "workbench/lab/workers.h"

#include <Eigen/Core>
#include <optional>

namespace timestep {

/// Values to be found, which make some residuals small.
struct LeastSquares {
    struct Unknown {
        Interval limits;
        double scale; ///< a size that is usual for it, if its value is 0
    };

    std::vector<Unknown> unknowns;
    /// It may be called on several threads at once. Where there is no answer, they are not finite.
    std::function<Task<Eigen::VectorXd>(Eigen::VectorXd)> residuals;
};

struct Solution {
    Eigen::VectorXd values;
    Eigen::VectorXd residuals;
    bool hasSettled = false;

    double cost() const
    {
        return residuals.allFinite() ? residuals.squaredNorm() : std::numeric_limits<double>::infinity();
    }
};

/// By Levenberg and Marquardt's method, within the limits.
Task<Solution> minimise(const LeastSquares& problem, Eigen::VectorXd start, int mostIterations,
                        const Headway& headway);

/// How well each value is known, if each residual has a standard deviation of 1.
struct Uncertainty {
    std::vector<std::optional<double>> deviations; ///< none for one that the residuals do not fix
    std::vector<std::vector<std::size_t>>
        tangles; ///< values that can stand in for each other, or one with no effect
};

Task<Uncertainty> uncertaintyAt(const LeastSquares& problem, Solution solution, const Headway& headway);

} // namespace timestep
