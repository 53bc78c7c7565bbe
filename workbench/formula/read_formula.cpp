#include "workbench/formula/read_formula.h"

#include "engine/math/vec2.h"
#include "workbench/text/read_number.h"
#include "workbench/text/text.h"

#include <algorithm>
#include <optional>
#include <set>

namespace timestep {

namespace {

struct Function {
    Op op;
    std::string form;
    std::size_t arguments = 1;
};

const std::map<std::string, Function>& functions()
{
    static const std::map<std::string, Function> all{{"sin", {Op::Sin}},
                                                     {"cos", {Op::Cos}},
                                                     {"tan", {Op::Tan}},
                                                     {"asin", {Op::Asin}},
                                                     {"acos", {Op::Acos}},
                                                     {"atan", {Op::Atan}},
                                                     {"sinh", {Op::Sinh}},
                                                     {"cosh", {Op::Cosh}},
                                                     {"tanh", {Op::Tanh}},
                                                     {"exp", {Op::Exp}},
                                                     {"ln", {Op::Log}},
                                                     {"log", {Op::Log}},
                                                     {"log10", {Op::Log10}},
                                                     {"log2", {Op::Log2}},
                                                     {"sqrt", {Op::Sqrt}},
                                                     {"abs", {Op::Abs}},
                                                     {"sign", {Op::Side}},
                                                     {"min", {Op::Min, "x, y", 2}},
                                                     {"max", {Op::Max, "x, y", 2}},
                                                     {"atan2", {Op::Atan2, "y, x", 2}},
                                                     {"pow", {Op::Power, "x, y", 2}},
                                                     {"hypot", {Op::Sqrt, "x, y", 2}},
                                                     {"lerp", {Op::Add, "a, b, share", 3}},
                                                     {"if", {Op::Choose, "test, a, b", 3}},
                                                     {"clamp", {Op::Min, "x, low, high", 3}}};
    return all;
}

constexpr char degreeSign = '`'; // one byte, as it is read

bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

bool isLetter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
           static_cast<unsigned char>(c) >= 0x80;
}

/// By recursive descent, from the loosest operator to the tightest.
class FormulaReader {
public:
    FormulaReader(Formulas& formulas, std::string text, const Vocabulary& vocabulary)
        : formulas_(formulas), text_(std::move(text)), vocabulary_(vocabulary)
    {
    }

    Term whole()
    {
        const Term result = either();
        if (next() != '\0' || at_ < text_.size()) {
            refuseNext();
        }
        return result;
    }

private:
    char next()
    {
        at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
        return text_[at_];
    }

    bool take(char wanted)
    {
        const bool found = next() == wanted;
        at_ += found ? 1 : 0;
        return found;
    }

    std::string nextWord()
    {
        const bool isWord = isLetter(next());
        std::size_t end = at_;
        while (isWord && (isLetter(text_[end]) || isDigit(text_[end]))) {
            ++end;
        }
        return text_.substr(at_, end - at_);
    }

    bool takeWord(std::string_view wanted)
    {
        const bool found = lowerCase(nextWord()) == wanted;
        at_ += found ? wanted.size() : 0;
        return found;
    }

    [[noreturn]] void refuseNext()
    {
        const std::map<char, std::string> advice{
            {',', tr("a comma cannot go here: write a decimal with a point, as in 1.5")},
            {'\'', tr("a ' goes straight after a name")},
            {'=', tr("there is one = too many: a test is written with < or >")},
            {'|', tr("write abs(x) for |x|")},
            {'?', tr("write if(test, a, b) for test ? a : b")},
            {'%', tr("there is no remainder: to wrap a variable round, give it an event")},
            {')', tr("a ) has nothing before it to close")}};
        if (const auto known = advice.find(next()); known != advice.end()) {
            throw Refusal(known->second, 0, std::string(1, next()));
        }
        throw Refusal(at_ == text_.size() ? tr("it stops short: a number, a name or a ) is missing")
                                          : tr("cannot read {}: use numbers, names, + - * / ^ and brackets",
                                               quote(text_.substr(at_))),
                      0, text_.substr(at_));
    }

    void descend()
    {
        constexpr int deepest = 50;
        if (++depth_ > deepest) {
            throw Refusal(tr("brackets are nested more than {} deep", deepest));
        }
    }

    /// Any number but 0 counts as true.
    Term asTest(Term term)
    {
        return formulas_.isTest(term) ? term : formulas_.side(formulas_.apply(Op::Abs, term), 0);
    }

    Term either()
    {
        descend();
        Term result = both();
        while (takeWord("or")) {
            result = asTest(result);
            result = formulas_.apply(Op::Or, result, asTest(both()));
        }
        --depth_;
        return result;
    }

    Term both()
    {
        Term result = comparison();
        while (takeWord("and")) {
            result = asTest(result);
            result = formulas_.apply(Op::And, result, asTest(comparison()));
        }
        return result;
    }

    /// a < b < c means that both hold.
    Term comparison()
    {
        Term left = sum();
        std::optional<Term> all;
        while (next() == '<' || next() == '>') {
            const bool isLess = text_[at_++] == '<';
            const double atZero = take('=') ? 1 : 0;
            const Term right = sum();
            const Term test = formulas_.side(
                formulas_.apply(Op::Subtract, isLess ? right : left, isLess ? left : right), atZero);
            all = all ? formulas_.apply(Op::And, *all, test) : test;
            left = right;
        }
        return all.value_or(left);
    }

    Term sum()
    {
        Term result = product();
        while (next() == '+' || next() == '-') {
            const Op op = text_[at_++] == '+' ? Op::Add : Op::Subtract;
            result = formulas_.apply(op, result, product());
        }
        return result;
    }

    Term product()
    {
        Term result = signedPower();
        for (bool isDividing = false;;) {
            const std::string word = lowerCase(nextWord());
            if (next() == '*' || next() == '/') {
                isDividing = text_[at_++] == '/';
            } else if ((word.empty() && next() != '(') || word == "and" || word == "or") {
                return result;
            } else if (isDividing) {
                throw Refusal(tr("1/2x could mean two things: write (1/2)*x or 1/(2*x)"), 0, word);
            }
            result = formulas_.apply(isDividing ? Op::Divide : Op::Multiply, result, signedPower());
        }
    }

    Term signedPower()
    {
        bool isNegative = false;
        while (next() == '-' || next() == '+') {
            isNegative = isNegative != (text_[at_++] == '-');
        }
        Term result = factor();
        result =
            take(degreeSign) ? formulas_.apply(Op::Multiply, result, formulas_.constant(degree)) : result;
        if (take('^')) {
            descend();
            result = formulas_.apply(Op::Power, result, signedPower());
            --depth_;
        }
        return isNegative ? formulas_.apply(Op::Negate, result) : result;
    }

    Term factor()
    {
        if (take('(')) {
            const Term inner = either();
            if (!take(')')) {
                refuseNext();
            }
            return inner;
        }
        if (isLetter(next())) {
            return named();
        }
        double value = 0;
        const auto read = readDouble(std::string_view(text_).substr(at_), value);
        if (read.ec != std::errc()) {
            refuseNext();
        }
        at_ = read.ptr - text_.data();
        return formulas_.constant(value);
    }

    Term named()
    {
        std::string name = nextWord();
        at_ += name.size();
        if (name == "a" && vocabulary_.acceleration && next() == '(') {
            return vocabulary_.acceleration(arguments(3, "a", "x, v, t"));
        }
        if (const auto function = functions().find(lowerCase(name)); function != functions().end()) {
            const Function& called = function->second;
            return call(called.op,
                        arguments(called.arguments, name, called.form.empty() ? "x" : called.form));
        }
        if (text_[at_] == '(' &&
            std::set<std::string>{"floor", "ceil", "round", "mod", "fmod", "rand", "random", "smoothstep"}
                .contains(name)) {
            throw Refusal(
                tr("there is no function {}: a jump is written with if(test, a, b), or as an event", name), 0,
                name);
        }
        while (text_[at_] == '\'') {
            name += text_[at_++];
        }
        return lowerCase(name) == "pi" ? formulas_.constant(pi) : vocabulary_.variable(name);
    }

    Term call(Op op, const std::vector<Term>& given)
    {
        if (op == Op::Side) {
            const Term side = formulas_.side(given[0], 0.5);
            return formulas_.apply(Op::Subtract, side, formulas_.apply(Op::Not, side));
        }
        if (op == Op::Choose) {
            return formulas_.apply(op, asTest(given[0]), given[1], given[2]);
        }
        if (op == Op::Add) {
            return formulas_.apply(
                op, given[0],
                formulas_.apply(Op::Multiply, formulas_.apply(Op::Subtract, given[1], given[0]), given[2]));
        }
        if (op == Op::Sqrt && given.size() == 2) {
            const auto squared = [this](Term term) { return formulas_.apply(Op::Multiply, term, term); };
            return formulas_.apply(op, formulas_.apply(Op::Add, squared(given[0]), squared(given[1])));
        }
        return given.size() == 3
                   ? formulas_.apply(Op::Min, formulas_.apply(Op::Max, given[0], given[1]), given[2])
                   : formulas_.apply(op, given[0], given.size() > 1 ? given[1] : Formulas::zero);
    }

    std::vector<Term> arguments(std::size_t count, const std::string& name, const std::string& form)
    {
        std::vector<Term> list;
        for (bool more = take('('); more; more = take(',')) {
            list.push_back(either());
        }
        if (list.size() < count && !list.empty() && next() != ')') {
            refuseNext();
        }
        if (list.size() != count) {
            throw Refusal(
                list.size() > count
                    ? tr("there is a comma too many for {}({}): write a decimal with a point", name, form)
                    : tr("write it as {}({})", name, form),
                0, name);
        }
        if (!take(')')) {
            refuseNext();
        }
        return list;
    }

    Formulas& formulas_;
    std::string text_;
    const Vocabulary& vocabulary_;
    std::size_t at_ = 0;
    int depth_ = 0;
};

std::string respelt(std::string_view typed,
                    std::initializer_list<std::pair<const char*, const char*>> spellings)
{
    std::string text(typed);
    for (const auto& [from, to] : spellings) {
        text = text.find(from) == std::string::npos ? std::move(text) : replaced(text, from, to);
    }
    return text;
}

} // namespace

std::string plainlySpelt(std::string_view typed)
{
    return respelt(typed, {{"−", "-"},     {"–", "-"},     {"×", "*"},      {"·", "*"},      {"⋅", "*"},
                           {"÷", "/"},     {"**", "^"},    {"²", "^2 "},    {"³", "^3 "},    {"⁴", "^4 "},
                           {"½", " 0.5 "}, {"√", " sqrt"}, {"π", " pi "},   {"Δt", " dt "},  {"′", "'"},
                           {"’", "'"},     {"‘", "'"},     {"″", "''"},     {"”", "''"},     {"\"", "''"},
                           {"≤", "<="},    {"≥", ">="},    {"\u00a0", " "}, {"\u202f", " "}, {"\u2009", " "},
                           {"[", "("},     {"]", ")"},     {"µ", "μ"},      {"₀", "0"},      {"₁", "1"},
                           {"₂", "2"},     {"₃", "3"},     {"₄", "4"}});
}

std::string spelledOut(std::string_view typed)
{
    return respelt(plainlySpelt(typed), {{"α", " alpha "},
                                         {"β", " beta "},
                                         {"γ", " gamma "},
                                         {"δ", " delta "},
                                         {"ε", " epsilon "},
                                         {"ζ", " zeta "},
                                         {"μ", " mu "},
                                         {"ω", " omega "}});
}

bool isName(std::string_view text)
{
    return !text.empty() && isLetter(text[0]) && text.find("°") == std::string_view::npos &&
           std::ranges::all_of(text, [](char c) { return isLetter(c) || isDigit(c); });
}

bool isBuiltInName(const std::string& name)
{
    const std::string lower = lowerCase(name);
    return lower == "pi" || lower == "and" || lower == "or" || functions().contains(lower);
}

Term readFormula(Formulas& formulas, std::string_view typed, const Vocabulary& vocabulary)
{
    checkLength(typed, longestFormula);
    return FormulaReader(
               formulas,
               respelt(plainlySpelt(typed), {{"`", "'"}, {"°", "`"}, {"&&", " and "}, {"||", " or "}}),
               vocabulary)
        .whole();
}

} // namespace timestep
