#include "workbench/code/expression.h"

#include "workbench/text/text.h"

namespace timestep {

std::string Expressions::literal(double value)
{
    const std::string text = fmt::format("{}", value);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

Expressions::Written Expressions::write(Term term) const
{
    constexpr std::size_t longest = 20'000; // characters
    const auto named = names.find(term);
    Written written = named != names.end() ? Written{named->second} : compose(term);
    if (written.text.size() > longest) {
        throw Refusal(tr("a formula is too long to write out: give its parts names"));
    }
    return written;
}

Expressions::Written Expressions::call(const std::string& function, const std::vector<Term>& arguments) const
{
    std::vector<std::string> parts;
    parts.reserve(arguments.size());
    for (const Term argument : arguments) {
        parts.push_back(number(argument));
    }
    return {fmt::format("{}({})", language_.math(function), joined(parts, ", "))};
}

/// Small powers were read as products. Those of anything long are written as powers again.
Expressions::Written Expressions::product(const Operation& operation) const
{
    const Operation& second = formulas_.operations()[operation.b];
    const bool isCube = second.op == Op::Multiply && second.a == operation.a && second.b == operation.a;
    const double power = operation.b == operation.a                         ? 2
                         : isCube                                           ? 3
                         : second.op == Op::Sqrt && second.a == operation.a ? 1.5
                                                                            : 0;
    const Written first = write(operation.a);
    if (power > 0 && (first.binding < Atom || first.text.size() > 12)) {
        return {fmt::format("{}({}, {})", language_.math("pow"), first.text, literal(power))};
    }
    return {first.within(Product) + " * " + write(operation.b).within(isCube ? Product : Sign), Product};
}

/// sign(x) was read as (x > 0) − not (x > 0), with each test worth a half at 0.
std::optional<Expressions::Written> Expressions::signOf(const Operation& difference) const
{
    const std::vector<Operation>& all = formulas_.operations();
    if (all[difference.b].op != Op::Not || all[difference.b].a != difference.a) {
        return std::nullopt;
    }
    const bool isTurned = all[difference.a].op == Op::Not;
    const Operation& side = all[isTurned ? all[difference.a].a : difference.a];
    return Written{fmt::format("{}sign({})", isTurned ? "-" : "", number(side.a)), isTurned ? Sign : Atom};
}

Expressions::Written Expressions::compose(Term term) const
{
    static const std::map<Op, const char*> functions{
        {Op::Abs, "fabs"},  {Op::Sqrt, "sqrt"},   {Op::Sin, "sin"},   {Op::Cos, "cos"},
        {Op::Tan, "tan"},   {Op::Asin, "asin"},   {Op::Acos, "acos"}, {Op::Atan, "atan"},
        {Op::Sinh, "sinh"}, {Op::Cosh, "cosh"},   {Op::Tanh, "tanh"}, {Op::Exp, "exp"},
        {Op::Log, "log"},   {Op::Log10, "log10"}, {Op::Power, "pow"}, {Op::Atan2, "atan2"},
        {Op::Min, "fmin"},  {Op::Max, "fmax"}};
    const Operation& own = formulas_.operations()[term];
    const auto choose = [&](Term test, const std::string& yes, const std::string& no) {
        return Written{fmt::format(fmt::runtime(language_.choice), condition(test).within(Either), yes, no),
                       Choice};
    };
    if (formulas_.isTest(term)) {
        return choose(term, "1.0", "0.0");
    }
    switch (own.op) {
    case Op::Constant:
        return {literal(own.value)};
    case Op::Add:
        return {write(own.a).within(Sum) + " + " + write(own.b).within(Product), Sum};
    case Op::Subtract:
        if (const std::optional<Written> sign = signOf(own)) {
            return *sign;
        }
        return {write(own.a).within(Sum) + " - " + write(own.b).within(Product), Sum};
    case Op::Multiply:
        return product(own);
    case Op::Divide:
        return {write(own.a).within(Product) + " / " + write(own.b).within(Sign), Product};
    case Op::Negate:
        return {'-' + write(own.a).within(Atom), Sign};
    case Op::Log2:
        return {fmt::format("{} / {}(2.0)", call("log", {own.a}).text, language_.math("log")), Product};
    case Op::Choose:
        return choose(own.a, write(own.b).within(Either), write(own.c).within(Either));
    default:
        return call(functions.at(own.op), own.op >= Op::Power && own.op <= Op::Max ? std::vector{own.a, own.b}
                                                                                   : std::vector{own.a});
    }
}

Expressions::Written Expressions::condition(Term term, bool isWanted) const
{
    const std::vector<Operation>& all = formulas_.operations();
    const Operation& own = all[term];
    if (own.op == Op::Not) {
        return condition(own.a, !isWanted);
    }
    if (own.op == Op::Side) {
        const bool holdsAtZero = (all[own.c].value > 0.5) == isWanted;
        const bool isDifference =
            all[own.a].op == Op::Subtract && !names.contains(own.a) && !signOf(all[own.a]);
        return {fmt::format("{} {}{} {}", write(isDifference ? all[own.a].a : own.a).within(Sum),
                            isWanted ? '>' : '<', holdsAtZero ? "=" : "",
                            write(isDifference ? all[own.a].b : Formulas::zero).within(Sum)),
                Comparison};
    }
    const bool needsBoth = (own.op == Op::And) == isWanted;
    const Binding binding = needsBoth ? Both : Either;
    return {fmt::format("{} {} {}", condition(own.a, isWanted).within(Both),
                        needsBoth ? language_.both : language_.either,
                        condition(own.b, isWanted).within(Both)),
            binding};
}

} // namespace timestep
