#include "workbench/formula/program.h"

#include "engine/math/elementary.h"

#include <algorithm>
#include <cmath>

namespace timestep {

namespace {

/// Kept out of the loop, which is then small enough to be quick.
[[gnu::noinline]] double elementary(Op op, double a, double b)
{
    switch (op) {
    case Op::Power:
        return portable::pow(a, b);
    case Op::Atan2:
        return portable::atan2(a, b);
    case Op::Sin:
        return portable::sin(a);
    case Op::Cos:
        return portable::cos(a);
    case Op::Tan:
        return portable::tan(a);
    case Op::Asin:
        return portable::asin(a);
    case Op::Acos:
        return portable::acos(a);
    case Op::Atan:
        return portable::atan(a);
    case Op::Sinh:
        return portable::sinh(a);
    case Op::Cosh:
        return portable::cosh(a);
    case Op::Tanh:
        return portable::tanh(a);
    case Op::Exp:
        return portable::exp(a);
    case Op::Log:
        return portable::log(a);
    case Op::Log10:
        return portable::log10(a);
    default:
        return portable::log2(a);
    }
}

double sideOf(double gap, double atZero)
{
    return gap > 0 ? 1 : gap < 0 ? 0 : atZero;
}

/// What is not chosen may well be no number.
double chosen(double test, double yes, double no)
{
    return test == 1 ? yes : test == 0 ? no : test * yes + (1 - test) * no;
}

} // namespace

Program::Program(const Formulas& formulas, const std::vector<Term>& outputs,
                 const std::vector<bool>& changing)
{
    const std::vector<bool> needed = formulas.neededBy(outputs);
    for (Term i = 0; const Operation& operation : formulas.operations()) {
        if (needed[i] && operation.op > Op::Constant && (changing.empty() || changing[i])) {
            instructions_.push_back({operation.op, i, operation.a, operation.b, operation.c});
        }
        ++i;
    }
}

void Program::run(double* registers, bool holdsSwitches) const
{
    for (const Instruction& next : instructions_) {
        const double a = registers[next.a];
        const double b = registers[next.b];
        double& result = registers[next.result];
        switch (next.op) {
        case Op::Add:
            result = a + b;
            break;
        case Op::Subtract:
            result = a - b;
            break;
        case Op::Multiply:
        case Op::And:
            result = a * b;
            break;
        case Op::Divide:
            result = a / b;
            break;
        case Op::Negate:
            result = -a;
            break;
        case Op::Min:
            result = std::isnan(b) ? b : std::min(a, b);
            break;
        case Op::Max:
            result = std::isnan(b) ? b : std::max(a, b);
            break;
        case Op::Abs:
            result = std::abs(a);
            break;
        case Op::Sqrt:
            result = std::sqrt(a);
            break;
        case Op::Side:
            result = holdsSwitches && !std::isnan(b) ? b : sideOf(a, registers[next.c]);
            break;
        case Op::Not:
            result = 1 - a;
            break;
        case Op::Or:
            result = a + b - a * b;
            break;
        case Op::Choose:
            result = chosen(a, b, registers[next.c]);
            break;
        default:
            result = elementary(next.op, a, b);
        }
    }
}

} // namespace timestep
