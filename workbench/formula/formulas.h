#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

namespace timestep {

/// The place of a value among `Formulas`, and in the registers that they are worked out in.
using Term = int;

enum class Op : std::uint8_t {
    Input,
    Constant,
    Add,
    Subtract,
    Multiply,
    Divide,
    Negate,
    Power,
    Atan2,
    Min,
    Max,
    Abs,
    Sqrt,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Sinh,
    Cosh,
    Tanh,
    Exp,
    Log,
    Log10,
    Log2,
    // A test is worth 1 or 0, or while the motion slides along its switch, something between.
    Side, ///< whether a > 0, and c at 0; but b, if that is a number
    Not,
    And,
    Or,
    Choose, ///< b if a, and otherwise c
};

struct Operation {
    Op op;
    Term a = 0;
    Term b = 0;
    Term c = 0;
    double value = 0; ///< of a constant
};

/// Any number of formulas, as one list of operations, each on earlier ones. What they share is there once.
class Formulas {
public:
    static constexpr Term zero = 0;

    /// Where a formula changes from one form to another: where `gap` passes through 0.
    struct Switch {
        Term gap;
        Term mode = zero; ///< for one that jumps, the input that can hold it to a side
        std::vector<Term> users;
    };

    Formulas() { constant(0); }

    Term input();
    Term constant(double value);
    Term apply(Op op, Term a, Term b = zero, Term c = zero);
    /// Whether `gap` is above 0. At 0 it is worth `atZero`.
    Term side(Term gap, double atZero);

    /// The rate of change of `term` by the chain rule, given those of the inputs that change.
    Term rateOf(Term term, std::map<Term, Term> rates);

    const std::vector<Operation>& operations() const { return operations_; }
    const std::map<Term, Switch>& switches() const { return switches_; }
    bool isTest(Term term) const
    {
        return operations_[term].op >= Op::Side && operations_[term].op <= Op::Or;
    }

    /// For each term: whether any of `outputs` is made from it; whether it is made from any of `inputs`.
    std::vector<bool> neededBy(const std::vector<Term>& outputs) const;
    std::vector<bool> dependingOn(const std::vector<Term>& inputs) const;

    /// With the constants in place, and no switch held.
    std::vector<double> registers() const;

private:
    Term intern(const Operation& operation);
    Term power(Term base, Term exponent);
    Switch& switchAt(Term gap);

    std::vector<Operation> operations_;
    std::map<std::tuple<Op, Term, Term, Term, double>, Term> known_;
    std::map<Term, Switch> switches_;
};

} // namespace timestep
