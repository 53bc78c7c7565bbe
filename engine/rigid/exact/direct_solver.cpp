#include "engine/rigid/exact/direct_solver.h"

namespace timestep {

namespace {

// A penalty has the unit of mass. Each round cuts a row's error by about its load over its penalty.
constexpr double jointPenalty = 1e9;   // × all the mass in the problem
constexpr double contactPenalty = 1e7; // likewise, at most
/// × the row's effective mass. Contacts start soft, since Newton's method finds stiff ones one at a time.
constexpr double firstContactPenalty = 100;
constexpr double stiffening = 10;
/// × the row's effective mass. Past this, a double could not hold the mass beside the penalty.
constexpr double largestPenalty = 1e13;

constexpr int mostNewtonSteps = 100;

bool isWithin(Interval bounds, double impulse)
{
    return bounds.low < impulse && impulse < bounds.high;
}

} // namespace

std::optional<double> DirectSolver::solve(ConstraintProblem& problem, double tolerance, std::size_t& work)
{
    if (!problem.isFactorised_) {
        if (!matrix_.layOut(problem, work)) {
            return std::nullopt;
        }
        choosePenalties(problem);
        problem.isFactorised_ = true;
    }
    start(problem);

    // With any bounds on friction, contacts hold and energy is only lost. So a large problem can stop sooner.
    int frictionRounds = rows_.size() <= 48 ? 40 : tolerance < 1e-6 ? 10 : 2;
    double residual = ConstraintRow::unbounded;
    double last = residual;
    for (int steps = 0, stalls = 0; steps < mostNewtonSteps && stalls < 2 && findNewtonStep(problem, work);
         ++steps) {
        const double mismatch = mismatchOfWholeStep(problem);
        const double error = penaltyErrorOfWholeStep(problem);
        if (mismatch > std::max(tolerance, error)) {
            advance(searchLine(problem));
            residual = std::max(error, mismatch);
            continue;
        }
        const double rounding = 1e-16 * conditioning_ * advance(1);
        residual = std::max({error, mismatch, rounding});
        keepImpulses(problem);
        // Half steps calm a friction that would swing to and fro for ever.
        const double slip = frictionRounds-- > 0 ? updateFriction(problem, steps < 20 ? 1 : 0.5) : 0;
        if (std::max(residual, slip) <= tolerance) {
            break;
        }
        if (residual > slip && residual > 0.1 * last && !stiffen()) {
            stalls += residual > 0.7 * last ? 1 : 0;
        }
        last = residual;
        centre(problem);
    }

    for (int i = 0; i < matrix_.size(); ++i) {
        const double* change = &change_[std::size_t{3} * i];
        Motion& motion = problem.motion[matrix_.bodies()[i]];
        motion.v = motion.v + Vec2{change[0], change[1]};
        motion.spin += change[2];
    }
    return residual;
}

void DirectSolver::choosePenalties(const ConstraintProblem& problem)
{
    masses_.clear();
    double total = 0;
    for (const int body : matrix_.bodies()) {
        const double mass = 1 / problem.inverseMass[body].linear;
        masses_.insert(masses_.end(), {mass, mass, 1 / problem.inverseMass[body].angular});
        total += mass;
    }
    rows_.resize(problem.rows.size());
    weights_.assign(rows_.size(), -1);
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const ConstraintRow& row = problem.rows[i];
        const double mass = row.inverseEffectiveMass > 0 ? 1 / row.inverseEffectiveMass : 0;
        const double wanted = (row.isEquality() ? jointPenalty : contactPenalty) * std::max(total, mass);
        // A compliant row is its own penalty.
        const double most = std::min({wanted, largestPenalty * mass, 1 / (row.compliance + 1e-300)});
        rows_[i].mostPenalty = most;
        rows_[i].penalty = row.isEquality() ? most : std::min(most, firstContactPenalty * mass);
    }
}

void DirectSolver::start(ConstraintProblem& problem)
{
    change_.assign(masses_.size(), 0);
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const ConstraintRow& row = problem.rows[i];
        rows_[i].startImpulse = rows_[i].unclamped = row.impulse;
        rows_[i].shortfall = row.target - problem.speed(row);
    }
    updateFriction(problem, 1);
    centre(problem);
}

/// Centres each penalty on its row's present impulse.
void DirectSolver::centre(const ConstraintProblem& problem)
{
    conditioning_ = 1;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const ConstraintRow& row = problem.rows[i];
        rows_[i].unclamped =
            row.impulse + rows_[i].penalty * (rows_[i].shortfall - row.compliance * row.impulse);
        conditioning_ = std::max(conditioning_, rows_[i].penalty * row.inverseEffectiveMass);
    }
}

/// Solves (M + Σ D·Jᵀ·J)·step = Σ Jᵀ·λ − M·(v − v₀). The matrix leaves out the rows that are at a bound.
bool DirectSolver::findNewtonStep(const ConstraintProblem& problem, std::size_t& work)
{
    step_.resize(masses_.size() + 3); // the last three take what falls on immovable bodies
    for (std::size_t i = 0; i < masses_.size(); ++i) {
        step_[i] = -masses_[i] * change_[i];
    }
    const auto push = [&](int unknown, Vec2 linear, double angular, double impulse) {
        double* sums = &step_[std::size_t{3} * unknown];
        sums[0] += linear.x * impulse;
        sums[1] += linear.y * impulse;
        sums[2] += angular * impulse;
    };
    bool isStale = false;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const ConstraintRow& row = problem.rows[i];
        const double impulse = row.bounds.clamp(rows_[i].unclamped) - rows_[i].startImpulse;
        push(matrix_.places()[i].a, row.jacobian.linearA, row.jacobian.angularA, impulse);
        push(matrix_.places()[i].b, row.jacobian.linearB, row.jacobian.angularB, impulse);
        const double weight = isWithin(row.bounds, rows_[i].unclamped) ? rows_[i].penalty : 0;
        isStale = std::exchange(weights_[i], weight) != weight || isStale;
    }
    if (isStale && !matrix_.factorise(problem, weights_, work)) {
        weights_.assign(rows_.size(), -1);
        return false;
    }
    matrix_.solveInPlace(step_, work);
    std::fill(step_.end() - 3, step_.end(), 0);

    const auto speed = [&](int unknown, Vec2 linear, double angular) {
        const double* velocity = &step_[std::size_t{3} * unknown];
        return linear.x * velocity[0] + linear.y * velocity[1] + angular * velocity[2];
    };
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const Jacobian& jacobian = problem.rows[i].jacobian;
        rows_[i].rate = speed(matrix_.places()[i].a, jacobian.linearA, jacobian.angularA) +
                        speed(matrix_.places()[i].b, jacobian.linearB, jacobian.angularB);
    }
    work += 3 * rows_.size();
    return true;
}

/// The step assumes that no row reaches or leaves a bound. This is the most speed that one which does is out
/// by.
double DirectSolver::mismatchOfWholeStep(const ConstraintProblem& problem) const
{
    double worst = 0;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const ConstraintRow& row = problem.rows[i];
        const Row& own = rows_[i];
        const double assumed = row.bounds.clamp(own.unclamped) - weights_[i] * own.rate;
        const double actual = row.bounds.clamp(own.unclamped - own.penalty * own.rate);
        worst = std::max(worst, std::abs(actual - assumed) * row.inverseEffectiveMass);
    }
    return worst;
}

/// The most speed that a penalty would give way by.
double DirectSolver::penaltyErrorOfWholeStep(const ConstraintProblem& problem) const
{
    double worst = 0;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const ConstraintRow& row = problem.rows[i];
        const Row& own = rows_[i];
        const double impulse = row.bounds.clamp(own.unclamped - own.penalty * own.rate);
        const double give = own.penalty > 0 ? 1 / own.penalty - row.compliance : 0;
        worst = std::max(worst, std::abs(impulse - row.impulse) * give);
    }
    return worst;
}

/// Along the step, the slope of the function is piecewise linear, with a kink wherever a row reaches or
/// leaves a bound. Returns the share of the step at which it is zero.
double DirectSolver::searchLine(const ConstraintProblem& problem)
{
    double leastCurvature = 1e-300;
    for (std::size_t i = 0; i < masses_.size(); ++i) {
        leastCurvature += masses_[i] * square(step_[i]);
    }
    double curvature = leastCurvature;
    kinks_.clear();
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const Interval bounds = problem.rows[i].bounds;
        const Row& own = rows_[i];
        const double fall = own.penalty * own.rate;
        if (fall == 0 || bounds.size() <= 0) {
            continue;
        }
        const double enters = (own.unclamped - (fall > 0 ? bounds.high : bounds.low)) / fall;
        const double leaves = (own.unclamped - (fall > 0 ? bounds.low : bounds.high)) / fall;
        if (weights_[i] > 0) {
            curvature += fall * own.rate;
        } else if (leaves > 0) {
            kinks_.push_back({enters, fall * own.rate});
        }
        if (leaves > 0 && leaves < ConstraintRow::unbounded) {
            kinks_.push_back({leaves, -fall * own.rate});
        }
    }
    // Ties are broken by value, so that every library's heap gives the same order.
    const auto isLater = [](const Kink& a, const Kink& b) {
        return std::tie(a.at, a.curvature) > std::tie(b.at, b.curvature);
    };
    std::ranges::make_heap(kinks_, isLater);
    double share = 0;
    double slope = -curvature; // since the whole step would bring it to zero, but for the kinks
    for (; !kinks_.empty() && slope + curvature * (kinks_.front().at - share) < 0; kinks_.pop_back()) {
        std::ranges::pop_heap(kinks_, isLater);
        slope += curvature * (kinks_.back().at - share);
        share = kinks_.back().at;
        curvature = std::max(leastCurvature, curvature + kinks_.back().curvature);
    }
    return share - slope / curvature;
}

/// Returns the largest change in a row's speed.
double DirectSolver::advance(double share)
{
    for (std::size_t i = 0; i < change_.size(); ++i) {
        change_[i] += share * step_[i];
    }
    double largest = 0;
    for (Row& row : rows_) {
        row.shortfall -= share * row.rate;
        row.unclamped -= share * row.penalty * row.rate;
        largest = std::max(largest, std::abs(share * row.rate));
    }
    return largest;
}

void DirectSolver::keepImpulses(ConstraintProblem& problem)
{
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        problem.rows[i].impulse = problem.rows[i].bounds.clamp(rows_[i].unclamped);
    }
}

/// Moves friction's bounds this share of the way to Coulomb's. Returns the most speed that this could change.
double DirectSolver::updateFriction(ConstraintProblem& problem, double share)
{
    double largest = 0;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        if (ConstraintRow& row = problem.rows[i]; row.friction > 0) {
            const double coulomb = row.friction * std::max(0.0, problem.rows[i - 1].impulse);
            const double most = share * coulomb + (1 - share) * row.bounds.high;
            row.bounds = {-most, most};
            largest = std::max(largest, std::abs(row.bounds.clamp(rows_[i].unclamped) - row.impulse) *
                                            row.inverseEffectiveMass);
        }
    }
    return largest;
}

/// False if every penalty is already at its most.
bool DirectSolver::stiffen()
{
    bool any = false;
    for (Row& row : rows_) {
        any = any || row.penalty < row.mostPenalty;
        row.penalty = std::min(row.mostPenalty, stiffening * row.penalty);
    }
    return any;
}

} // namespace timestep
