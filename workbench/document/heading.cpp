#include "workbench/document/heading.h"

#include "workbench/text/text.h"
#include "workbench/text/units.h"

#include <algorithm>
#include <optional>
#include <set>

namespace timestep {

namespace {

using Parts = std::pair<std::string, std::string>;

/// The first brackets that hold a unit, or else the last.
std::optional<Parts> unitInBrackets(const std::string& cell)
{
    std::optional<Parts> found;
    for (std::size_t open = cell.find_first_of("([");
         open != std::string::npos && !(found && isUnit(found->second));
         open = cell.find_first_of("([", open + 1)) {
        const std::size_t close = cell.find_first_of(")]", open);
        if (const std::string inside = cell.substr(open + 1, close - open - 1);
            close != std::string::npos && inside != "t") {
            found = {cell.substr(0, open), inside};
        }
    }
    return found;
}

Parts nameAndUnit(const std::string& cell)
{
    if (const auto parts = unitInBrackets(cell)) {
        return *parts;
    }
    const std::size_t slash = cell.find('/');
    for (std::size_t at = cell.find_first_of("_ ,"); at < slash; at = cell.find_first_of("_ ,", at + 1)) {
        const std::string rest(trimmed(replaced(replaced(cell.substr(at + 1), "_per_", "/"), "_", "/")));
        if (const std::string unit = rest.starts_with("in ") ? rest.substr(3) : rest;
            !unit.starts_with('/') && isUnit(unit)) {
            return {cell.substr(0, at), unit};
        }
    }
    const bool isDerivative =
        slash != std::string::npos && cell.starts_with('d') && cell.substr(slash + 1, 2) == "dt";
    return slash == std::string::npos || isDerivative ? Parts{cell.substr(0, cell.find("(t)")), ""}
                                                      : Parts{cell.substr(0, slash), cell.substr(slash + 1)};
}

bool hasWordAmong(const std::vector<std::string>& names, const std::set<std::string>& words)
{
    return std::ranges::any_of(names, [&](const std::string& name) {
        return std::ranges::any_of(split(replaced(replaced(name, "_", " "), ":", " "), ' '),
                                   [&](const std::string& word) { return words.contains(word); });
    });
}

} // namespace

void Heading::read(const std::string& cell)
{
    constexpr std::size_t longest = 200;
    const auto [name, own] =
        nameAndUnit(cell.size() > longest ? std::string() : replaced(replaced(cell, "（", "("), "）", ")"));
    text = text.empty() ? cell : text;
    unit = trimmed(own).empty() ? unit : std::string(trimmed(own));
    if (const std::string word = lowerCase(trimmed(name));
        unit.empty() && (word == "millis" || word == "micros")) { // an Arduino's
        unit = word;
    }
    if (!trimmed(name).empty()) {
        names.push_back(lowerCase(trimmed(name)));
    }
}

bool Heading::isCalled(const std::string& name) const
{
    static const std::set<std::string> angles{"angle", "θ", "theta", "φ", "phi"};
    const std::string wanted = lowerCase(name);
    return std::ranges::any_of(names, [&](const std::string& own) {
        return own == wanted || (angles.contains(own) && angles.contains(wanted));
    });
}

bool Heading::isOfTime() const
{
    return hasWordAmong(names,
                        {"t", "time", "times", "timestamp", "datetime", "elapsed", "seconds", "millis",
                         "zeit", "temps", "tiempo", "tempo", "tijd", "tid", "czas", "время", "Время"}) &&
           !isOfUncertainty();
}

bool Heading::isOfIndex() const
{
    return unit.empty() && hasWordAmong(names, {"index", "idx", "frame", "sample", "step", "row", "no", "no.",
                                                "nr", "id", "#", "unnamed", "count"});
}

bool Heading::isOfUncertainty() const
{
    const auto isMarked = [](const std::string& name) {
        return name.starts_with("±") || name.starts_with("σ") || name.starts_with("+/-");
    };
    return hasWordAmong(names, {"err", "error", "uncertainty", "unc", "sigma", "sd", "std", "stdev", "yerr",
                                "xerr"}) ||
           std::ranges::any_of(names, isMarked);
}

} // namespace timestep
