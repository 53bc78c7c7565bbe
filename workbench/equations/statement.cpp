#include "workbench/equations/statement.h"

#include "workbench/equations/textbook.h"
#include "workbench/formula/read_formula.h"
#include "workbench/text/read_number.h"
#include "workbench/text/text.h"

#include <cmath>

namespace timestep {

namespace {

constexpr std::size_t nowhere = std::string_view::npos;

/// At each of `separators` that is in no brackets.
std::vector<std::string> splitOutsideBrackets(std::string_view text, std::string_view separators)
{
    std::vector<std::string> parts(1);
    int depth = 0;
    for (const char c : text) {
        depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
        if (depth == 0 && separators.find(c) != nowhere) {
            parts.emplace_back();
        } else {
            parts.back() += c;
        }
    }
    for (std::string& part : parts) {
        part = std::string(trimmed(part));
    }
    return parts;
}

/// Takes a last "from A to B" off the formula.
void takeSlider(Statement& statement)
{
    const std::size_t from = statement.text.rfind(" from ");
    const std::size_t to = statement.text.rfind(" to ");
    if (from == nowhere || to == nowhere || to < from + 6) {
        return;
    }
    const auto low = plainNumber(statement.text.substr(from + 6, to - from - 6));
    const auto high = plainNumber(statement.text.substr(to + 4));
    if (!low || !high || !(high->first - low->first > 1e-9 * std::abs(low->first))) {
        throw Refusal(tr("a slider goes from one number to a larger one, as in: k = 4 from 0 to 10"), 0,
                      "from");
    }
    statement.slider = {low->first, high->first};
    statement.text.resize(from);
}

/// Takes a last "[unit]" off it. After an operator, square brackets are just brackets.
void takeUnit(Statement& statement)
{
    const std::string_view text = trimmed(statement.text);
    const std::size_t open = text.rfind('[');
    if (!text.ends_with(']') || open == nowhere) {
        return;
    }
    if (const std::string before(trimmed(plainlySpelt(text.substr(0, open))));
        !before.empty() && std::string_view("+-*/^(,<>").find(before.back()) == nowhere) {
        statement.unit = trimmed(text.substr(open + 1, text.size() - open - 2));
        checkLength(statement.unit, 20);
        statement.text = std::string(text.substr(0, open));
    }
}

Statement readCall(const std::string& text)
{
    const std::size_t open = text.find('(');
    Statement call{.kind = Statement::Kind::Call, .name = lowerCase(trimmed(text.substr(0, open)))};
    if (open == nowhere || !text.ends_with(')') || !isName(call.name)) {
        throw Refusal(tr("write a line as name = formula, x'' = formula, x(0) = number, when test: change, "
                         "or ball(x, y)"));
    }
    std::string inside =
        replaced(replaced(text.substr(open + 1, text.size() - open - 2), "“", "\""), "”", "\"");
    if (const std::size_t quote = inside.find('"');
        quote != nowhere && trimmed(inside).ends_with('"') && quote != inside.rfind('"')) {
        call.text = inside.substr(quote + 1, inside.rfind('"') - quote - 1);
        checkLength(call.text, 200);
        inside.resize(std::min(quote, inside.rfind(',', quote)));
    }
    for (const std::string& part : splitOutsideBrackets(inside, ",")) { // a point may be written (x, y)
        const auto pair = part.starts_with('(') && part.ends_with(')')
                              ? splitOutsideBrackets(part.substr(1, part.size() - 2), ",")
                              : std::vector<std::string>();
        const std::vector<std::string> own = pair.size() == 2 ? pair : std::vector{part};
        call.parts.insert(call.parts.end(), own.begin(), own.end());
    }
    return call;
}

Statement readWhen(std::string_view rest)
{
    const std::size_t colon = rest.find(':');
    if (colon == nowhere) {
        throw Refusal(tr("an event needs a colon, as in: when y < 0: y' = -y'"));
    }
    if (const std::string test = replaced(replaced(rest.substr(0, colon), "<=", ""), ">=", "");
        test.find('=') != nowhere) {
        throw Refusal(
            tr("write the test with < or >, since a moving number is hardly ever just equal to another"), 0,
            "=");
    }
    return {.kind = Statement::Kind::When,
            .text = std::string(rest.substr(0, colon)),
            .parts = splitOutsideBrackets(rest.substr(colon + 1), ",;")};
}

/// Where a remark starts. One cannot start inside a label's words.
std::size_t startOfRemark(std::string_view line)
{
    const std::size_t first = std::min(line.find('#'), line.find("//"));
    const std::size_t closing = line.rfind("\")");
    const bool isInLabel = closing != nowhere && line.find('"') < first && first < closing;
    return isInLabel ? std::min(line.find('#', closing), line.find("//", closing)) : first;
}

Statement readEquation(const std::string& left, const std::string& right)
{
    const std::string target = withPrimes(left);
    const std::string bare = replaced(replaced(replaced(target, " ", ""), "(0)", ""), "'", "");
    const bool isBalance =
        target.find('\'') != nowhere &&
        (!isName(bare) || trimmed(target.substr(0, target.find('('))).find(' ') != nowhere);
    Statement statement =
        isBalance ? Statement{.kind = Statement::Kind::Definition, .isBalance = true} : readTarget(left);
    statement.text = right;
    takeUnit(statement);
    takeSlider(statement);
    takeUnit(statement);
    if (isBalance) {
        statement.text = fmt::format("({}) - ({})", left, statement.text);
    }
    return statement;
}

Statement readStatement(const std::string& text)
{
    const std::size_t equals = text.find('=');
    const std::size_t close = text.find(')');
    const bool isInCall = text.find('(') < equals && (close > equals || text.find(',') < equals);
    return equals == nowhere || isInCall ? readCall(text)
                                         : readEquation(text.substr(0, equals), text.substr(equals + 1));
}

} // namespace

std::optional<std::pair<double, bool>> plainNumber(std::string_view text)
{
    const std::string plain = plainlySpelt(text);
    std::string_view digits = trimmed(plain);
    digits.remove_prefix(digits.starts_with('+') ? 1 : 0);
    double value = 0;
    const auto read = readDouble(digits, value);
    const std::string_view rest = trimmed(digits.substr(read.ptr - digits.data()));
    const bool isPlain = read.ec == std::errc() && std::abs(value) <= 1e100 &&
                         (value == 0 || std::abs(value) >= 1e-100) && (rest.empty() || rest == "°");
    return isPlain ? std::optional(std::pair(value, !rest.empty())) : std::nullopt;
}

Statement readTarget(std::string_view typed)
{
    const std::string plain = withPrimes(typed);
    std::string_view name = trimmed(plain);
    Statement target{.kind = Statement::Kind::Definition};
    if (const std::size_t open = name.find('(');
        open != nowhere && replaced(name.substr(open), " ", "") == "(0)") {
        target.kind = Statement::Kind::Start;
        name = trimmed(name.substr(0, open));
    }
    for (; name.ends_with('\''); name.remove_suffix(1)) {
        ++target.primes;
    }
    target.name = name;
    if (!isName(name)) {
        throw Refusal(
            tr("a name or a rate, such as x'', goes before the =, and {} is neither", quote(trimmed(typed))),
            0, std::string(trimmed(typed)));
    }
    checkLength(name, 60);
    if (target.primes > 2) {
        throw Refusal(tr("an equation is of first or second order: give {}'' a name of its own", name), 0,
                      target.name);
    }
    return target;
}

std::vector<Statement> readStatements(std::string_view line)
{
    line = trimmed(line);
    if (line.starts_with('>')) {
        return {{.kind = Statement::Kind::Guide, .text = std::string(trimmed(line.substr(1)))}};
    }
    if (lowerCase(line).starts_with("title:")) {
        checkLength(line, 70);
        return {{.kind = Statement::Kind::Title, .text = std::string(trimmed(line.substr(6)))}};
    }
    const std::size_t remark = std::min(startOfRemark(line), line.size());
    std::string text(trimmed(replaced(replaced(line.substr(0, remark), "\u00a0", " "), "\t", " ")));
    text.resize(text.size() - (text.ends_with(';') ? 1 : 0));
    const std::string lower = lowerCase(text);
    if (lower.starts_with("when ") || lower.starts_with("when(")) {
        return {readWhen(text.substr(4))};
    }
    if (lower.starts_with("stop when ")) {
        return {readWhen(text.substr(10) + ": stop")};
    }
    std::vector<std::string> parts = splitOutsideBrackets(text, ",;");
    if (text.find('"') < text.find('=') ||
        std::ranges::any_of(parts, [](const std::string& part) { return part.find('=') == nowhere; })) {
        parts = {text};
    }
    std::vector<Statement> statements;
    for (const std::string& part : parts) {
        if (!part.empty()) {
            statements.push_back(readStatement(part));
            statements.back().remark =
                trimmed(line.substr(std::min(line.find_first_not_of("#/", remark), line.size())));
        }
    }
    return statements;
}

} // namespace timestep
