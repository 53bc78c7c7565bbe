#include "workbench/equations/typed_law.h"

#include <algorithm>
#include <cmath>

namespace timestep {

namespace {

/// A share may pass 0 or 1 by this much before the motion leaves, so that rounding cannot make it dither.
constexpr double shareSlack = 1e-9;

/// The shares, from 0 to 1, that make pull + response·shares zero, by projected Gauss-Seidel.
Eigen::VectorXd sharesFor(const Eigen::VectorXd& pull, const Eigen::MatrixXd& response)
{
    constexpr int mostSweeps = 500;
    Eigen::VectorXd shares = Eigen::VectorXd::Constant(pull.size(), 0.5);
    for (int sweep = 0; sweep < mostSweeps; ++sweep) {
        double largestChange = 0;
        for (Eigen::Index i = 0; i < pull.size(); ++i) {
            const double left = pull[i] + response.row(i).dot(shares);
            const double wanted = response(i, i) < 0 ? shares[i] - left / response(i, i) : left > 0 ? 2 : -1;
            const double share = std::clamp(wanted, -shareSlack, 1 + shareSlack);
            largestChange = std::max(largestChange, std::abs(share - std::exchange(shares[i], share)));
        }
        if (largestChange < 1e-15) {
            break;
        }
    }
    return shares;
}

} // namespace

TypedLaw::TypedLaw(std::shared_ptr<const Dynamics> dynamics, const std::vector<double>& numbers)
    : dynamics_(std::move(dynamics)), registers_(dynamics_->equations.formulas.registers())
{
    setNumbers(numbers);
}

void TypedLaw::setNumbers(const std::vector<double>& numbers)
{
    for (std::size_t i = 0; const Equations::Number& number : dynamics_->equations.numbers) {
        registers_[number.term] = numbers[i++] * number.scale;
    }
    dynamics_->steady.run(registers_.data());
}

State<anySize> TypedLaw::start() const
{
    const std::vector<Equations::Variable>& variables = dynamics_->equations.variables;
    State<anySize> state{Values(variables.size()), Values(variables.size())};
    for (Eigen::Index i = 0; const Equations::Variable& variable : variables) {
        state.x[i] = registers_[variable.startX];
        state.v[i++] = registers_[variable.startV];
    }
    return state;
}

void TypedLaw::load(const Values& x, const Values& v, double t) const
{
    registers_[dynamics_->equations.time] = t;
    for (Eigen::Index i = 0; const Equations::Variable& variable : dynamics_->equations.variables) {
        registers_[variable.x] = x[i];
        registers_[variable.v] = v[i++];
    }
}

void TypedLaw::gather(Values& a) const
{
    for (Eigen::Index i = 0; const Equations::Variable& variable : dynamics_->equations.variables) {
        a[i++] = registers_[variable.a];
    }
}

void TypedLaw::acceleration(const Values& x, const Values& v, double t, Values& a) const
{
    load(x, v, t);
    if (sliding_.empty()) {
        dynamics_->accelerations.run(registers_.data());
        gather(a);
    } else {
        blend(a);
    }
    if (mayHold_ && !a.allFinite()) { // a side's law need not reach past its switch: if(x > 0, sqrt(x), 0)
        dynamics_->accelerations.run(registers_.data(), false);
        gather(a);
    }
}

/// It leaves each sliding switch's share as its mode.
void TypedLaw::blend(Values& a) const
{
    const auto count = static_cast<Eigen::Index>(sliding_.size());
    const auto watch = [this](Eigen::Index i) -> const Dynamics::Watch& {
        return dynamics_->watches[sliding_[i]];
    };
    // With every switch on its lower side, but for the one that is `raised`.
    const auto tendencies = [&](Eigen::Index raised, Values& accelerations) {
        for (Eigen::Index i = 0; i < count; ++i) {
            registers_[watch(i).mode] = i == raised ? 1 : 0;
        }
        dynamics_->tendencies.run(registers_.data());
        gather(accelerations);
        return Eigen::VectorXd(Eigen::VectorXd::NullaryExpr(
            count, [&](Eigen::Index i) { return registers_[watch(i).tendency]; }));
    };
    const Eigen::VectorXd pull = tendencies(-1, a);
    Eigen::MatrixXd response(count, count);
    std::vector<Values> jumps(count, a);
    for (Eigen::Index i = 0; i < count; ++i) {
        response.col(i) = tendencies(i, jumps[i]) - pull;
        jumps[i] -= a;
    }
    const Eigen::VectorXd shares = sharesFor(pull, response);
    Values size = a.abs();
    for (Eigen::Index i = 0; i < count; ++i) {
        a += jumps[i] * shares[i];
        size += jumps[i].abs();
        registers_[watch(i).mode] = shares[i];
    }
    rounding_ = size.allFinite() ? 1e-14 * size.maxCoeff() : 0;
    a = (a.abs() < 1e-14 * size).select(0, a); // what is held still must not creep by rounding
}

void TypedLaw::evaluate(const Program& program, const State<anySize>& state, bool holdsSwitches) const
{
    load(state.x, state.v, state.t);
    if (holdsSwitches && !sliding_.empty()) {
        Values a(state.x.size());
        blend(a);
    }
    program.run(registers_.data(), holdsSwitches);
}

void TypedLaw::hold(std::size_t watch, int side)
{
    std::erase(sliding_, watch);
    rounding_ = 0;
    if (const Term mode = dynamics_->watches[watch].mode; mode != Formulas::zero) {
        registers_[mode] = side == 0 ? std::numeric_limits<double>::quiet_NaN() : side > 0 ? 1 : 0;
        mayHold_ = true;
    }
}

void TypedLaw::slide(std::size_t watch)
{
    hold(watch, 1);
    sliding_.push_back(watch);
}

bool TypedLaw::isSliding(std::size_t watch) const
{
    return std::ranges::count(sliding_, watch) > 0;
}

int TypedLaw::leavesTo(std::size_t watch) const
{
    const double share = registers_[dynamics_->watches[watch].mode];
    return share >= 1 + shareSlack ? 1 : share <= -shareSlack ? -1 : 0;
}

} // namespace timestep
