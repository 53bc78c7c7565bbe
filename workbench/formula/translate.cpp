#include "workbench/formula/translate.h"

#include "workbench/text/text.h"

#include <charconv>
#include <map>

namespace timestep {

namespace {

/// With how many arguments each takes.
const std::map<std::string, std::size_t>& functions()
{
    static const std::map<std::string, std::size_t> all{
        {"sin", 1},  {"cos", 1},  {"tan", 1},  {"asin", 1}, {"acos", 1}, {"atan", 1},  {"sinh", 1},
        {"cosh", 1}, {"tanh", 1}, {"exp", 1},  {"ln", 1},   {"log", 1},  {"log10", 1}, {"log2", 1},
        {"sqrt", 1}, {"abs", 1},  {"sign", 1}, {"min", 2},  {"max", 2},  {"atan2", 2}, {"pow", 2}};
    return all;
}

bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

bool isLetter(char c)
{
    return (c >= 'a' && c <= 'z') || c == '_';
}

/// Checks the grammar and writes it out again. The arithmetic, and the precedence of + − * /, are left to
/// muParser.
class Translator {
public:
    Translator(std::string text, const Vocabulary& vocabulary)
        : text_(std::move(text)), vocabulary_(vocabulary)
    {
    }

    std::string whole()
    {
        std::string result = expression();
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

    [[noreturn]] void refuseNext()
    {
        switch (next()) {
        case ',':
            throw Refusal(tr("a comma cannot go here: write a decimal with a point, as in 1.5"));
        case '\'':
            throw Refusal(tr("leave the ' out: x = x + v*dt gives x its new value"));
        case '=':
            throw Refusal(tr("there is one = too many"));
        case '|':
            throw Refusal(tr("write abs(x) for |x|"));
        case ')':
            throw Refusal(tr("a ) has nothing before it to close"));
        default:
            throw Refusal(at_ == text_.size()
                              ? tr("it stops short: a number, a name or a ) is missing")
                              : tr("cannot read {}: use numbers, names, + - * / ^ and brackets",
                                   quote(text_.substr(at_))));
        }
    }

    std::string expression()
    {
        constexpr int deepest = 50;
        if (++depth_ > deepest) {
            throw Refusal(tr("brackets are nested more than {} deep", deepest));
        }
        std::string result = signedFactor();
        for (bool isDividing = false;;) {
            const char c = next();
            if (std::string_view("+-*/").find(c) != std::string_view::npos) {
                isDividing = c == '/';
                result += text_[at_++];
            } else if (!isLetter(c) && c != '(') {
                --depth_;
                return result;
            } else if (isDividing) {
                throw Refusal(tr("1/2x could mean two things: write (1/2)*x or 1/(2*x)"));
            } else {
                result += '*';
            }
            result += signedFactor();
        }
    }

    std::string signedFactor()
    {
        bool isNegative = false;
        while (next() == '-' || next() == '+') {
            isNegative = isNegative != (text_[at_++] == '-');
        }
        // muParser's own ^ would call the C library.
        const std::string base = factor();
        return std::string(isNegative ? "-" : "")
            .append(take('^') ? fmt::format("pow({},{})", base, signedFactor()) : base);
    }

    std::string factor()
    {
        if (take('(')) {
            const std::string inner = expression();
            if (!take(')')) {
                refuseNext();
            }
            return fmt::format("({})", inner);
        }
        if (isLetter(next())) {
            return named();
        }
        double value = 0;
        const auto read = std::from_chars(&text_[at_], text_.data() + text_.size(), value);
        if (read.ec != std::errc()) {
            refuseNext();
        }
        at_ = read.ptr - text_.data();
        return fmt::format("{}", value);
    }

    std::string named()
    {
        const std::size_t first = at_;
        while (isLetter(text_[at_]) || isDigit(text_[at_])) {
            ++at_;
        }
        const std::string name = text_.substr(first, at_ - first);
        if (name == "a" && vocabulary_.acceleration && next() == '(') {
            return vocabulary_.acceleration(arguments(3, "a(x, v, t)"));
        }
        if (const auto function = functions().find(name); function != functions().end()) {
            return fmt::format(
                "{}({})", name,
                joined(arguments(function->second,
                                 fmt::format("{}({})", name, function->second == 1 ? "x" : "x, y")),
                       ","));
        }
        return name == "pi" ? "3.141592653589793" : vocabulary_.variable(name);
    }

    std::vector<std::string> arguments(std::size_t count, const std::string& form)
    {
        std::vector<std::string> list;
        for (bool more = take('('); more; more = take(',')) {
            list.push_back(expression());
        }
        if (list.size() != count) {
            throw Refusal(list.size() > count
                              ? tr("there is a comma too many for {}: write a decimal with a point", form)
                              : tr("write it as {}", form));
        }
        if (!take(')')) {
            refuseNext();
        }
        return list;
    }

    std::string text_;
    const Vocabulary& vocabulary_;
    std::size_t at_ = 0;
    int depth_ = 0;
};

} // namespace

std::string plainlySpelt(std::string_view typed)
{
    static const std::vector<std::pair<const char*, const char*>> spellings{
        {"−", "-"},      {"–", "-"},       {"×", "*"},       {"·", "*"},         {"⋅", "*"},
        {"÷", "/"},      {"**", "^"},      {"²", "^2 "},     {"³", "^3 "},       {"⁴", "^4 "},
        {"½", " 0.5 "},  {"√", " sqrt"},   {"π", " pi "},    {"Δt", " dt "},     {"′", "'"},
        {"’", "'"},      {"\u00a0", " "},  {"[", "("},       {"]", ")"},         {"α", " alpha "},
        {"β", " beta "}, {"γ", " gamma "}, {"δ", " delta "}, {"ε", " epsilon "}, {"ζ", " zeta "},
        {"μ", " mu "},   {"µ", " mu "},    {"ω", " omega "}, {"₀", "0"},         {"₁", "1"},
        {"₂", "2"},      {"₃", "3"},       {"₄", "4"}};
    std::string text(typed);
    for (const auto& [from, to] : spellings) {
        text = replaced(text, from, to);
    }
    return lowerCase(text);
}

bool isBuiltInName(const std::string& name)
{
    return name == "pi" || functions().contains(name);
}

std::string translate(std::string_view typed, const Vocabulary& vocabulary)
{
    checkLength(typed, longestFormula);
    return Translator(plainlySpelt(typed), vocabulary).whole();
}

} // namespace timestep
