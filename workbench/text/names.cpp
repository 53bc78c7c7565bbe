#include "workbench/text/names.h"

#include "workbench/text/text.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace timestep {
namespace {

/// The fewest letters to insert, delete or change to turn `a` into `b`.
std::size_t editDistance(std::string_view a, std::string_view b)
{
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t changed = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = std::exchange(row[j], std::min({changed, row[j] + 1, row[j - 1] + 1}));
        }
    }
    return row.back();
}

} // namespace

std::size_t findName(std::string_view name, const std::vector<std::string>& known, std::string_view kind)
{
    if (const auto same = std::ranges::find(known, trimmed(name)); same != known.end()) { // M is not m
        return same - known.begin();
    }
    const std::string wanted = lowerCase(trimmed(name));
    for (std::size_t i = 0; i < known.size(); ++i) {
        if (lowerCase(known[i]) == wanted) {
            return i;
        }
    }
    if (known.empty()) {
        throw Refusal(tr("unknown {} {}; there are none here", kind, quote(name)));
    }
    // A name that was cut short, such as "stiff", is nearer than its missing letters make it.
    const auto distance = [typed = wanted.substr(0, 64)](const std::string& candidate) {
        return std::pair(typed.size() < 3 || !candidate.starts_with(typed), editDistance(typed, candidate));
    };
    const std::string& nearest = *std::ranges::min_element(known, {}, distance);
    const auto [isUnlike, edits] = distance(nearest);
    const bool isNear = !isUnlike || edits <= std::clamp<std::size_t>(wanted.size() / 3, 2, 3);
    throw Refusal(tr("unknown {} {}{} (known: {})", kind, quote(name),
                     isNear ? tr("; did you mean {}?", quote(nearest)) : "", joined(known, ", ")));
}

} // namespace timestep
