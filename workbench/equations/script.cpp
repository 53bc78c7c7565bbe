#include "workbench/equations/script.h"

#include "workbench/equations/equations.h"
#include "workbench/equations/textbook.h"
#include "workbench/formula/read_formula.h"
#include "workbench/text/read_number.h"
#include "workbench/text/units.h"
#include "workbench/text/write_number.h"

namespace timestep {

namespace {

using Script = std::vector<Statement>;

const Statement* definitionOf(const std::string& name, const Script& script)
{
    const auto found = std::ranges::find_if(script, [&](const Statement& statement) {
        return statement.kind == Statement::Kind::Definition && statement.name == name;
    });
    return found == script.end() ? nullptr : &*found;
}

/// It is the highest rate in it that has no equation elsewhere.
void nameTheRate(Statement& balance, const Script& script)
{
    Statement highest;
    std::string rival;
    for (const std::string& name : namesIn(withPrimes(balance.text))) {
        const Statement rate = readTarget(name);
        if (rate.primes > 0 && rate.primes >= highest.primes && definitionOf(rate.name, script) == nullptr) {
            rival = rate.primes > highest.primes ? "" : rate.name != highest.name ? highest.primed() : rival;
            highest = rate;
        }
    }
    if (highest.primes == 0 || !rival.empty()) {
        throw Refusal(rival.empty()
                          ? tr("every rate in this equation has an equation already")
                          : tr("this could be the equation of {} or of {}: solve it for one of them", rival,
                               highest.primed()));
    }
    balance.name = highest.name;
    balance.primes = highest.primes;
}

/// Takes the unit off "9.81 m/s²", which has no square brackets to mark it.
void takeBareUnit(Statement& statement, const Script& script)
{
    const std::string plain(trimmed(plainlySpelt(statement.text)));
    double value = 0;
    const auto read = readDouble(plain, value);
    const std::string number(plain.data(), read.ptr);
    const std::string unit(trimmed(read.ptr));
    if (read.ec != std::errc() || !isName(unit.substr(0, 1)) || !isUnit(unit) || unit.starts_with("°") ||
        unit.starts_with("min")) {
        return;
    }
    const std::vector<std::string> names = namesIn(replaced(unit, "/", "*"));
    if (std::ranges::all_of(names, [&](const std::string& name) {
            return name != statement.name && definitionOf(name, script) != nullptr;
        })) {
        if (unit.find_first_of(" *") == std::string::npos) {
            throw Refusal(
                tr("{1} could be a unit or your own value: write {0} [{1}] or {0}*{1}", number, unit), 0,
                unit);
        }
        return;
    }
    const double size = conversion(unit, "").value_or(1);
    const bool isDegrees = conversion(unit, "°") == 1.0;
    if (size != 1 && !isDegrees) {
        throw Refusal(
            tr("no unit is converted: write {} for SI units, or {} [{}] to keep that unit throughout",
               numberText(value * size, 6), number, unit),
            0, unit);
    }
    statement.text = isDegrees ? number + "°" : number;
    statement.unit = isDegrees ? "" : replaced(replaced(unit, "^2", "²"), "^3", "³");
}

} // namespace

std::vector<Statement> readScript(const std::string& text)
{
    checkLength(text, Equations::longestText);
    Script script;
    int line = 0;
    for (const std::string& typed :
         split(replaced(replaced(replaced(text, "\uFEFF", ""), "\r\n", "\n"), "\r", "\n"), '\n')) {
        for (Statement& statement : atLine(++line, [&] { return readStatements(typed); })) {
            statement.line = line;
            script.push_back(std::move(statement));
        }
    }
    for (Statement& statement : script) {
        if (statement.isBalance) {
            atLine(statement.line, [&] { nameTheRate(statement, script); });
        }
    }
    for (Statement& statement : script) {
        if (statement.kind == Statement::Kind::Start ||
            (statement.kind == Statement::Kind::Definition && statement.primes == 0)) {
            atLine(statement.line, [&] { takeBareUnit(statement, script); });
        }
    }
    return script;
}

Refusal unknownName(const std::string& name, const std::vector<Statement>& script)
{
    const auto isKnown = [&](const std::string& part) {
        return part == "t" || definitionOf(part, script) != nullptr;
    };
    const auto refusal = [&](const std::string& advice) {
        Refusal made(tr("{} is not known: {}", quote(name), advice), 0, name);
        made.remedy = isBuiltInName(name) ? "" : name + " = 1";
        return made;
    };
    for (const Statement& other : script) {
        if (other.kind == Statement::Kind::Definition && lowerCase(other.name) == lowerCase(name)) {
            return refusal(tr("capitals count, so it is not {}", other.name));
        }
    }
    for (std::size_t cut = 1; cut < std::min<std::size_t>(name.size(), 60); ++cut) {
        const std::string first = name.substr(0, cut);
        if (const std::string rest = name.substr(cut);
            isKnown(rest) && (isKnown(first) || isBuiltInName(first))) {
            return refusal(tr("write {}, or give it a value on a line of its own",
                              isKnown(first) || first == "pi" ? fmt::format("{}*{}", first, rest)
                                                              : fmt::format("{}({})", first, rest)));
        }
    }
    for (const Statement& other : script) {
        if (other.primes == 2 && (name == "v" || name == "v" + other.name)) {
            return refusal(tr("the velocity of {0} is written {0}'", other.name));
        }
    }
    for (const Statement& other : script) {
        if (other.kind == Statement::Kind::Start && other.name == name) {
            return Refusal(
                tr("{0} has a starting value but no equation: write {0}' = 0, or its own rate", name), 0,
                name);
        }
    }
    return refusal(tr("give it a value on a line of its own"));
}

} // namespace timestep
