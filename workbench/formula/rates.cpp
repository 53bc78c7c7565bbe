// Differentiation of formulas, by the chain rule.

#include "workbench/formula/formulas.h"

#include <numbers>

namespace timestep {

namespace {

/// Arithmetic that writes new terms, and leaves out what is known to be zero.
struct Symbol {
    Formulas& formulas;
    Term term;

    Symbol of(Op op, Term second = Formulas::zero) const
    {
        return {formulas, formulas.apply(op, term, second)};
    }
    Symbol number(double value) const { return {formulas, formulas.constant(value)}; }
    bool isZero() const { return term == Formulas::zero; }

    Symbol operator-() const { return isZero() ? *this : of(Op::Negate); }
    Symbol operator+(const Symbol& other) const
    {
        return isZero() ? other : other.isZero() ? *this : of(Op::Add, other.term);
    }
    Symbol operator-(const Symbol& other) const { return *this + -other; }
    Symbol operator*(const Symbol& other) const
    {
        return isZero() || other.isZero() ? number(0) : of(Op::Multiply, other.term);
    }
    Symbol operator/(const Symbol& other) const { return isZero() ? *this : of(Op::Divide, other.term); }

    /// `above` where this is positive, and otherwise `below`.
    Symbol picks(const Symbol& above, const Symbol& below) const
    {
        return {formulas,
                formulas.apply(Op::Choose,
                               formulas.apply(Op::Side, term, formulas.input(), formulas.constant(0.5)),
                               above.term, below.term)};
    }
};

/// The derivative of y = f(a), for a function of one argument.
Symbol slopeOf(Op op, const Symbol& a, const Symbol& y)
{
    const Symbol one = a.number(1);
    switch (op) {
    case Op::Negate:
        return -one;
    case Op::Abs:
        return a.picks(one, -one);
    case Op::Sqrt:
        return a.number(0.5) / y;
    case Op::Sin:
        return a.of(Op::Cos);
    case Op::Cos:
        return -a.of(Op::Sin);
    case Op::Tan:
        return one + y * y;
    case Op::Asin:
        return one / (one - a * a).of(Op::Sqrt);
    case Op::Acos:
        return -one / (one - a * a).of(Op::Sqrt);
    case Op::Atan:
        return one / (one + a * a);
    case Op::Sinh:
        return a.of(Op::Cosh);
    case Op::Cosh:
        return a.of(Op::Sinh);
    case Op::Tanh:
        return one - y * y;
    case Op::Exp:
        return y;
    case Op::Log:
        return one / a;
    case Op::Log10:
        return a.number(std::numbers::log10e) / a;
    case Op::Log2:
        return a.number(std::numbers::log2e) / a;
    default:
        return a.number(0); // a test is steady between its switches
    }
}

Symbol rateOfOperation(const Operation& operation, const Symbol& y, const std::map<Term, Term>& rates)
{
    const auto rate = [&](Term term) {
        return Symbol{y.formulas, rates.contains(term) ? rates.at(term) : Formulas::zero};
    };
    const Symbol a{y.formulas, operation.a};
    const Symbol b{y.formulas, operation.b};
    const Symbol da = rate(operation.a);
    const Symbol db = rate(operation.b);
    if (da.isZero() && db.isZero() && rate(operation.c).isZero()) {
        return da;
    }
    switch (operation.op) {
    case Op::Add:
        return da + db;
    case Op::Subtract:
        return da - db;
    case Op::Multiply:
        return da * b + a * db;
    case Op::Divide:
        return (da - y * db) / b;
    case Op::Power:
        return da * b * a.of(Op::Power, (b - b.number(1)).term) + db * y * a.of(Op::Log);
    case Op::Atan2:
        return (da * b - a * db) / (a * a + b * b);
    case Op::Min:
        return (a - b).picks(db, da);
    case Op::Max:
        return (a - b).picks(da, db);
    case Op::Choose:
        return {y.formulas, y.formulas.apply(Op::Choose, a.term, db.term, rate(operation.c).term)};
    default:
        return da * slopeOf(operation.op, a, y);
    }
}

} // namespace

Term Formulas::rateOf(Term term, std::map<Term, Term> rates)
{
    const std::vector<bool> needed = neededBy({term});
    for (Term i = 1; i <= term; ++i) {
        if (const Operation operation = operations_[i]; needed[i] && operation.op != Op::Input) {
            const Term own = rateOfOperation(operation, {*this, i}, rates).term;
            rates[i] = own;
        }
    }
    return rates[term];
}

} // namespace timestep
