#include "engine/rigid/exact/gauss_seidel.h"

#include <utility>

namespace timestep {

namespace {

/// Neighbouring rows share bodies, and each would wait for the last. So this many runs of them are
/// interleaved.
constexpr int runs = 8;

double dotOf(const std::array<double, 3>& a, const std::array<double, 3>& b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

} // namespace

void GaussSeidel::pack(const ConstraintProblem& problem)
{
    slotOf_.resize(problem.motion.size(), -1);
    bodies_.assign(runs, -1); // each run has a stand-in for the immovable bodies
    velocities_.assign(runs, {});
    rows_.clear();
    const auto slot = [&](int body, int run) {
        if (problem.inverseMass[body].linear > 0 && slotOf_[body] < 0) {
            slotOf_[body] = static_cast<int>(bodies_.size());
            bodies_.push_back(body);
            velocities_.push_back(
                {problem.motion[body].v.x, problem.motion[body].v.y, problem.motion[body].spin});
        }
        return slotOf_[body] < 0 ? run : slotOf_[body];
    };
    const int count = static_cast<int>(problem.rows.size());
    const int length = std::max(16, (count + runs - 1) / runs);
    std::vector<int> placeOf(count);
    for (int step = 0; step < std::min(length, count); ++step) {
        for (int number = step, run = 0; number < count; number += length, ++run) {
            const ConstraintRow& row = problem.rows[number];
            const Jacobian& j = row.jacobian;
            const InverseMass& a = problem.inverseMass[row.a];
            const InverseMass& b = problem.inverseMass[row.b];
            const double driven = (a.linear > 0 ? 0 : j.speedOfA(problem.motion[row.a])) +
                                  (b.linear > 0 ? 0 : j.speedOfB(problem.motion[row.b]));
            placeOf[number] = static_cast<int>(rows_.size());
            rows_.push_back(
                {{j.linearA.x, j.linearA.y, j.angularA},
                 {j.linearB.x, j.linearB.y, j.angularB},
                 {j.linearA.x * a.linear, j.linearA.y * a.linear, j.angularA * a.angular},
                 {j.linearB.x * b.linear, j.linearB.y * b.linear, j.angularB * b.angular},
                 row.target - driven,
                 row.compliance,
                 row.inverseEffectiveMass > 0 ? 1 / (row.inverseEffectiveMass + row.compliance) : 0,
                 row.inverseEffectiveMass,
                 row.friction > 0 ? Interval{0, 0} : row.bounds,
                 row.friction,
                 row.impulse,
                 0,
                 0,
                 slot(row.a, run),
                 slot(row.b, run),
                 0,
                 number});
        }
    }
    for (Row& row : rows_) {
        row.normalRow = placeOf[row.friction > 0 ? row.number - 1 : row.number];
    }
}

inline void GaussSeidel::apply(const Row& row, double impulse, std::vector<Triple>& velocities)
{
    Triple& a = velocities[row.a];
    a = {a[0] + row.responseA[0] * impulse, a[1] + row.responseA[1] * impulse,
         a[2] + row.responseA[2] * impulse};
    Triple& b = velocities[row.b];
    b = {b[0] + row.responseB[0] * impulse, b[1] + row.responseB[1] * impulse,
         b[2] + row.responseB[2] * impulse};
}

/// λ ← clamp(λ + (target − compliance·λ − J·v) / (J·M⁻¹·Jᵀ + compliance)): the impulse that would satisfy
/// this row if no other changed. For friction, Coulomb's law widens the bounds by `grip`, which is μ·λₙ.
inline double GaussSeidel::projectedImpulse(const Row& row, double speed, double grip)
{
    const double wanted =
        row.impulse + (row.target - row.compliance * row.impulse - speed) * row.effectiveMass;
    return std::min(std::max(wanted, row.bounds.low - grip), row.bounds.high + grip);
}

GaussSeidel::Progress GaussSeidel::sweep()
{
    Progress progress;
    for (Row& row : rows_) {
        const double normalImpulse = rows_[row.normalRow].impulse;
        const double grip =
            row.friction * (normalImpulse + std::abs(normalImpulse)) / 2; // a branch would be slow
        const double speed =
            dotOf(row.jacobianA, velocities_[row.a]) + dotOf(row.jacobianB, velocities_[row.b]);
        const double impulse = projectedImpulse(row, speed, grip);
        const double change = impulse - row.impulse;
        row.impulse = impulse;
        row.change = change;
        apply(row, change, velocities_);
        progress.largest = std::max(progress.largest, std::abs(change) * row.inverseEffectiveMass);
        progress.squared += square(change) * row.inverseEffectiveMass;
    }
    return progress;
}

/// Adds `momentum` × the last direction to every impulse, except at contacts that have let go.
void GaussSeidel::extrapolate(double momentum)
{
    for (Row& row : rows_) {
        if (row.direction != 0 && row.impulse == 0) {
            apply(row, -std::exchange(row.direction, 0), directions_);
        }
        row.impulse += momentum * row.direction;
        row.direction = momentum * row.direction + row.change;
    }
    for (std::size_t body = runs; body < velocities_.size(); ++body) {
        for (int i = 0; i < 3; ++i) {
            velocities_[body][i] += momentum * directions_[body][i];
            directions_[body][i] = velocities_[body][i] - lastVelocities_[body][i];
        }
    }
}

double GaussSeidel::solve(ConstraintProblem& problem, double tolerance, std::size_t mostSweeps,
                          std::size_t& work)
{
    pack(problem);
    directions_.assign(velocities_.size(), {});
    Progress progress;
    for (std::size_t sweeps = 1;; ++sweeps) {
        lastVelocities_ = velocities_;
        const double last = std::exchange(progress, sweep()).squared;
        work += rows_.size();
        if (!(progress.largest > tolerance) || sweeps == mostSweeps) {
            break;
        }
        extrapolate(progress.squared < last && sweeps + 3 < mostSweeps ? progress.squared / last : 0);
    }
    for (const Row& row : rows_) {
        ConstraintRow& own = problem.rows[row.number];
        problem.apply(own, row.impulse - own.impulse);
        own.impulse = row.impulse;
    }
    for (std::size_t slot = runs; slot < bodies_.size(); ++slot) {
        slotOf_[bodies_[slot]] = -1;
    }
    work += 8 * rows_.size();
    return progress.largest;
}

} // namespace timestep
