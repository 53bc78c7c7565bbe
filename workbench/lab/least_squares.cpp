#include "workbench/lab/least_squares.h"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

namespace timestep {

namespace {

/// Each column by a difference, on all the cores. A centred one costs twice as much, and is far more exact.
Task<Eigen::MatrixXd> jacobianAt(const LeastSquares& problem, const Solution& at, bool isCentred,
                                 const Headway& headway)
{
    Eigen::MatrixXd jacobian(at.residuals.size(), at.values.size());
    const NumberedTask column = [&](std::size_t number) -> Task<> {
        const auto j = static_cast<Eigen::Index>(number);
        const LeastSquares::Unknown& unknown = problem.unknowns[number];
        const double nudge = 1e-6 * std::max(std::abs(at.values[j]), unknown.scale);
        Eigen::VectorXd high = at.values;
        Eigen::VectorXd low = at.values;
        high[j] = unknown.limits.clamp(high[j] + nudge);
        low[j] = isCentred || high[j] == low[j] ? unknown.limits.clamp(low[j] - nudge) : low[j];
        const Eigen::VectorXd above = co_await problem.residuals(high);
        Eigen::VectorXd below = at.residuals;
        if (low[j] != at.values[j]) {
            below = co_await problem.residuals(low);
        }
        jacobian.col(j) = (above - below) / (high[j] - low[j]);
        if (!jacobian.col(j).allFinite()) {
            jacobian.col(j).setZero();
        }
        co_return {};
    };
    Headway own{.mayUseThreads = headway.mayUseThreads,
                .whole = &headway}; // the fit has its own measure of progress
    co_await onAllCores(problem.unknowns.size(), own, column);
    co_return jacobian;
}

/// (JᵀJ + λ·diag JᵀJ)·δ = −Jᵀr. A value that is pressed against its limit stays there.
Eigen::VectorXd dampedStep(const LeastSquares& problem, const Solution& from, Eigen::MatrixXd jacobian,
                           double damping)
{
    for (Eigen::Index j = 0; const LeastSquares::Unknown& unknown : problem.unknowns) {
        const double slope = jacobian.col(j).dot(from.residuals);
        if (from.values[j] == (slope > 0 ? unknown.limits.low : unknown.limits.high)) {
            jacobian.col(j).setZero();
        }
        ++j;
    }
    const Eigen::VectorXd sizes = jacobian.colwise().norm().cwiseMax(1e-150);
    jacobian *= sizes.cwiseInverse().asDiagonal();
    Eigen::MatrixXd normal = jacobian.transpose() * jacobian;
    normal.diagonal().array() += damping;
    Eigen::VectorXd values =
        from.values - normal.ldlt().solve(jacobian.transpose() * from.residuals).cwiseQuotient(sizes);
    for (Eigen::Index j = 0; const LeastSquares::Unknown& unknown : problem.unknowns) {
        // The straight-line picture is never good for far, and a wild value can make a run very slow.
        const double furthest = std::max(2 * std::abs(from.values[j]), 100 * unknown.scale);
        values[j] =
            unknown.limits.clamp(std::clamp(values[j], from.values[j] - furthest, from.values[j] + furthest));
        ++j;
    }
    return values;
}

} // namespace

Task<Solution> minimise(const LeastSquares& problem, Eigen::VectorXd start, int mostIterations,
                        const Headway& headway)
{
    Solution best{std::move(start)};
    best.residuals = co_await problem.residuals(best.values);
    double damping = 1e-3;
    for (int iteration = 0; iteration < mostIterations && !best.hasSettled && std::isfinite(best.cost());
         ++iteration) {
        const Eigen::MatrixXd jacobian = co_await jacobianAt(problem, best, false, headway);
        for (bool isBetter = false; !isBetter && !best.hasSettled;) {
            Solution trial{dampedStep(problem, best, jacobian, damping)};
            // A step that promises less than a hundredth of a standard deviation is not worth taking.
            const double promise =
                best.cost() - (best.residuals + jacobian * (trial.values - best.values)).squaredNorm();
            const double negligible = 1e-4 * best.cost() / static_cast<double>(best.residuals.size());
            if (!trial.values.allFinite() || damping > 1e8 || std::abs(promise) <= negligible) {
                best.hasSettled = true;
                break;
            }
            trial.residuals = co_await problem.residuals(trial.values);
            isBetter = trial.cost() < best.cost();
            damping = isBetter ? std::max(1e-7, damping / 10) : 10 * damping;
            best = isBetter ? trial : best;
        }
    }
    co_return best;
}

/// The covariance is (JᵀJ)⁻¹. An eigenvector of JᵀJ whose eigenvalue is zero is a change that no residual
/// feels.
Task<Uncertainty> uncertaintyAt(const LeastSquares& problem, Solution solution, const Headway& headway)
{
    Eigen::MatrixXd jacobian = co_await jacobianAt(problem, solution, true, headway);
    const Eigen::VectorXd sizes = jacobian.colwise().norm().cwiseMax(1e-150);
    jacobian *= sizes.cwiseInverse().asDiagonal();
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> modes(jacobian.transpose() * jacobian);

    Uncertainty found;
    Eigen::VectorXd variances = Eigen::VectorXd::Zero(sizes.size());
    for (Eigen::Index mode = 0; mode < sizes.size(); ++mode) {
        if (const double stiffness = modes.eigenvalues()[mode]; stiffness > 1e-8) {
            variances += modes.eigenvectors().col(mode).cwiseAbs2() / stiffness;
            continue;
        }
        std::vector<std::size_t>& tangle = found.tangles.emplace_back();
        for (Eigen::Index j = 0; j < sizes.size(); ++j) {
            if (std::abs(modes.eigenvectors()(j, mode)) > 0.01) {
                tangle.push_back(j);
                variances[j] = std::numeric_limits<double>::infinity();
            }
        }
    }
    for (Eigen::Index j = 0; j < sizes.size(); ++j) {
        found.deviations.push_back(
            std::isfinite(variances[j]) ? std::optional(std::sqrt(variances[j]) / sizes[j]) : std::nullopt);
    }
    co_return found;
}

} // namespace timestep
