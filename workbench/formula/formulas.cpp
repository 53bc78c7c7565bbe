#include "workbench/formula/formulas.h"

#include <limits>

namespace timestep {

Term Formulas::input()
{
    operations_.push_back({Op::Input});
    return static_cast<Term>(operations_.size() - 1);
}

Term Formulas::intern(const Operation& operation)
{
    const auto [found, isNew] =
        known_.try_emplace({operation.op, operation.a, operation.b, operation.c, operation.value},
                           static_cast<Term>(operations_.size()));
    if (isNew) {
        operations_.push_back(operation);
    }
    return found->second;
}

Term Formulas::constant(double value)
{
    return intern({.op = Op::Constant, .value = value});
}

/// The usual powers are far quicker as products.
Term Formulas::power(Term base, Term exponent)
{
    const double value = operations_[exponent].op == Op::Constant ? operations_[exponent].value : 0;
    if (value == 2 || value == 3) {
        return intern({Op::Multiply, base, value == 2 ? base : intern({Op::Multiply, base, base})});
    }
    return value == 1.5 ? intern({Op::Multiply, base, intern({Op::Sqrt, base})})
                        : intern({Op::Power, base, exponent});
}

Term Formulas::apply(Op op, Term a, Term b, Term c)
{
    if (op == Op::Power) {
        return power(a, b);
    }
    const Term result = intern({op, a, b, c});
    if (op == Op::Abs || op == Op::Min || op == Op::Max) {
        switchAt(b == zero   ? a
                 : a == zero ? b
                             : intern({Op::Subtract, std::min(a, b), std::max(a, b)}))
            .users.push_back(result);
    }
    return result;
}

Formulas::Switch& Formulas::switchAt(Term gap)
{
    return switches_.try_emplace(gap, Switch{gap}).first->second;
}

Term Formulas::side(Term gap, double atZero)
{
    // v > 0, v < 0 and sign(−v) must all be one switch, for the motion to slide along.
    bool isTurned = false;
    for (Operation form = operations_[gap];
         form.op == Op::Negate || (form.op == Op::Subtract && (form.a == zero || form.a > form.b));
         form = operations_[gap]) {
        const bool keepsSign = form.op == Op::Subtract && form.b == zero;
        isTurned = isTurned != !keepsSign;
        gap = form.op == Op::Negate || keepsSign ? form.a
              : form.a == zero                   ? form.b
                                                 : intern({Op::Subtract, form.b, form.a});
    }
    Switch& own = switchAt(gap);
    own.mode = own.mode == zero ? input() : own.mode;
    const Term result =
        own.users.emplace_back(intern({Op::Side, gap, own.mode, constant(isTurned ? 1 - atZero : atZero)}));
    return isTurned ? intern({Op::Not, result}) : result;
}

std::vector<bool> Formulas::neededBy(const std::vector<Term>& outputs) const
{
    std::vector<bool> needed(operations_.size());
    for (const Term output : outputs) {
        needed[output] = true;
    }
    for (std::size_t i = operations_.size() - 1; i > 0; --i) {
        if (const Operation& operation = operations_[i]; needed[i]) {
            needed[operation.a] = needed[operation.b] = needed[operation.c] = true;
        }
    }
    return needed;
}

std::vector<bool> Formulas::dependingOn(const std::vector<Term>& inputs) const
{
    std::vector<bool> depends(operations_.size());
    for (const Term input : inputs) {
        depends[input] = input != zero;
    }
    for (std::size_t i = 1; i < operations_.size(); ++i) {
        const Operation& operation = operations_[i];
        depends[i] = depends[i] || depends[operation.a] || depends[operation.b] || depends[operation.c];
    }
    return depends;
}

std::vector<double> Formulas::registers() const
{
    std::vector<double> values;
    values.reserve(operations_.size());
    for (const Operation& operation : operations_) {
        values.push_back(operation.op == Op::Input ? std::numeric_limits<double>::quiet_NaN()
                                                   : operation.value);
    }
    return values;
}

} // namespace timestep
