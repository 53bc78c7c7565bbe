#pragma once

#include "engine/integrate/state.h"
#include "workbench/equations/equations.h"

namespace timestep {

/// The Taylor series of a motion about an instant. Where the equations are smooth, one series is exact to
/// rounding for many rows, each of which then costs only a polynomial.
struct TaylorSeries {
    static constexpr int order = 16;

    double t;
    Eigen::ArrayXXd x; ///< a row for each variable, and a column for each power of the time since t
    Eigen::ArrayXXd v;

    /// How long until its last terms are more than rounding, beside a state of this size.
    double reach(double size) const;
    void evaluate(double when, State<anySize>& state) const;
    Vector<anySize> accelerationAt(double when) const;
};

/// Finds the series term by term, by the recurrences of automatic differentiation (Jorba and Zou,
/// Experimental Mathematics 14, 2005).
class TaylorExpander {
public:
    /// Nothing if the accelerations use a function that has no recurrence here. That is true of exp, tanh and
    /// high powers, which can make a pulse that a series from far away knows nothing of.
    static std::optional<TaylorExpander> of(const Equations& equations);

    /// `registers` hold all that depends on the numbers alone.
    TaylorSeries expand(const Equations& equations, const double* registers,
                        const State<anySize>& state) const;

private:
    using Terms = std::array<double, TaylorSeries::order + 1>;

    struct Instruction {
        Op op;
        Term result, a, b;
        bool isBySteady; ///< b, which then has only its first term
    };

    static double termOf(const Instruction& instruction, std::vector<Terms>& all, int k);

    std::vector<Instruction> instructions_;
    std::vector<Term> steady_;
    std::size_t count_ =
        0; ///< of the terms, and after them the cosine that goes with each sine, or the reverse
};

} // namespace timestep
