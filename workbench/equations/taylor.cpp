#include "workbench/equations/taylor.h"

#include "engine/math/elementary.h"

namespace timestep {

namespace {

bool hasRecurrence(const Operation& operation, const Operation& second)
{
    return (operation.op >= Op::Add && operation.op <= Op::Negate) || operation.op == Op::Sqrt ||
           operation.op == Op::Sin || operation.op == Op::Cos ||
           (operation.op == Op::Power && second.op == Op::Constant && second.value <= 6);
}

/// Σ weight(j)·a[j]·b[k − j], for j from `first` to `last`.
template <class Terms, class Weight>
double convolution(const Terms& a, const Terms& b, int k, int first, int last, const Weight& weight)
{
    double sum = 0;
    for (int j = first; j <= last; ++j) {
        sum += weight(j) * a[j] * b[k - j];
    }
    return sum;
}

} // namespace

double TaylorSeries::reach(double size) const
{
    double longest = std::numeric_limits<double>::infinity();
    for (const int k : {order - 1, order}) { // an even or an odd motion lacks one of them
        const double largest = std::max(x.col(k).abs().maxCoeff(), v.col(k).abs().maxCoeff());
        longest = std::min(longest, portable::pow(1e-15 * size / largest, 1.0 / k));
    }
    return x.allFinite() && v.allFinite() && size > 0 ? longest : 0;
}

void TaylorSeries::evaluate(double when, State<anySize>& state) const
{
    const double since = when - t;
    for (Eigen::Index i = 0; i < x.rows(); ++i) {
        Vec2 sum;
        for (int k = order; k >= 0; --k) {
            sum = sum * since + Vec2{x(i, k), v(i, k)};
        }
        state.x[i] = sum.x;
        state.v[i] = sum.y;
    }
    state.t = when;
}

Vector<anySize> TaylorSeries::accelerationAt(double when) const
{
    Vector<anySize> sum = v.col(order) * order;
    for (int k = order - 1; k > 0; --k) {
        sum = sum * (when - t) + v.col(k) * k;
    }
    return sum;
}

std::optional<TaylorExpander> TaylorExpander::of(const Equations& equations)
{
    std::vector<Term> rates;
    std::ranges::transform(equations.variables, std::back_inserter(rates), &Equations::Variable::a);
    const std::vector<Operation>& operations = equations.formulas.operations();
    const std::vector<bool> needed = equations.formulas.neededBy(rates);
    const std::vector<bool> changing = equations.formulas.dependingOn(equations.state());
    TaylorExpander expander;
    expander.count_ = operations.size();
    for (Term i = 0; i < std::ssize(operations); ++i) {
        Operation operation = operations[i];
        if (needed[i] && !changing[i]) {
            expander.steady_.push_back(i);
        } else if (needed[i] && operation.op != Op::Input) {
            if (!hasRecurrence(operation, operations[operation.b])) {
                return std::nullopt;
            }
            if (operation.op == Op::Multiply && !changing[operation.a]) {
                std::swap(operation.a, operation.b);
            }
            const bool hasPartner = operation.op == Op::Sin || operation.op == Op::Cos;
            expander.instructions_.push_back({operation.op, i, operation.a,
                                              hasPartner ? static_cast<Term>(expander.count_++) : operation.b,
                                              !changing[operation.b]});
        }
    }
    return expander;
}

/// Each comes from writing the operation as a product, such as y·b = a or (sin a)′ = cos a · a′, and
/// comparing the k-th terms.
double TaylorExpander::termOf(const Instruction& instruction, std::vector<Terms>& all, int k)
{
    const Terms& a = all[instruction.a];
    Terms& b = all[instruction.b];
    const Terms& y = all[instruction.result];
    const auto evenly = [](int /*j*/) { return 1.0; };
    const auto byPlace = [](int j) { return static_cast<double>(j); };
    switch (instruction.op) {
    case Op::Add:
        return a[k] + b[k];
    case Op::Subtract:
        return a[k] - b[k];
    case Op::Negate:
        return -a[k];
    case Op::Multiply:
        return instruction.isBySteady ? a[k] * b[0] : convolution(a, b, k, 0, k, evenly);
    case Op::Divide:
        return (a[k] - (instruction.isBySteady ? 0 : convolution(b, y, k, 1, k, evenly))) / b[0];
    case Op::Sqrt:
        return k == 0 ? std::sqrt(a[0]) : (a[k] - convolution(y, y, k, 1, k - 1, evenly)) / (2 * y[0]);
    case Op::Power:
        return k == 0 ? portable::pow(a[0], b[0])
                      : convolution(a, y, k, 1, k, [&](int j) { return b[0] * j - (k - j); }) / (k * a[0]);
    default: // b is its rate: the cosine of a sine, or the negative sine of a cosine
        if (k == 0) {
            const auto [sine, cosine] = portable::sincos(a[0]);
            b[0] = instruction.op == Op::Sin ? cosine : -sine;
            return instruction.op == Op::Sin ? sine : cosine;
        }
        b[k] = -convolution(a, y, k, 1, k, byPlace) / k;
        return convolution(a, b, k, 1, k, byPlace) / k;
    }
}

TaylorSeries TaylorExpander::expand(const Equations& equations, const double* registers,
                                    const State<anySize>& state) const
{
    thread_local std::vector<Terms> all;
    all.resize(count_);
    for (const Term term : steady_) {
        all[term] = {registers[term]};
    }
    all[equations.time] = {state.t, 1};
    const Eigen::ArrayXXd zeros = Eigen::ArrayXXd::Zero(state.x.size(), TaylorSeries::order + 1);
    TaylorSeries series{state.t, zeros, zeros};
    series.x.col(0) = state.x;
    series.v.col(0) = state.v;
    for (int k = 0; k < TaylorSeries::order; ++k) {
        for (Eigen::Index i = 0; const Equations::Variable& variable : equations.variables) {
            all[variable.x][k] = series.x(i, k);
            all[variable.v][k] = series.v(i++, k);
        }
        for (const Instruction& instruction : instructions_) {
            all[instruction.result][k] = termOf(instruction, all, k);
        }
        const double share = 1.0 / (k + 1);
        for (Eigen::Index i = 0; const Equations::Variable& variable : equations.variables) {
            series.x(i, k + 1) = variable.isSecondOrder ? series.v(i, k) * share : 0;
            series.v(i++, k + 1) = all[variable.a][k] * share;
        }
    }
    return series;
}

} // namespace timestep
