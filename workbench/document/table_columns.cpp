// Which columns of a table hold the time, a signal and its uncertainty.

#include "workbench/document/table.h"
#include "workbench/text/names.h"
#include "workbench/text/text.h"
#include "workbench/text/units.h"

#include <algorithm>
#include <functional>

namespace timestep {

namespace {

/// Those of `count` columns that pass the first test that any of them passes.
std::vector<std::size_t> bestOf(std::size_t count,
                                std::initializer_list<std::function<bool(std::size_t)>> tests)
{
    std::vector<std::size_t> found;
    for (const auto* test = tests.begin(); found.empty() && test != tests.end(); ++test) {
        for (std::size_t column = 0; column < count; ++column) {
            if ((*test)(column)) {
                found.push_back(column);
            }
        }
    }
    return found;
}

} // namespace

std::vector<std::size_t> Table::timeColumns() const
{
    const auto hasNumbers = [this](std::size_t column) { return firstNumberIn(column) != nullptr; };
    const auto isInSeconds = [&](std::size_t column) {
        return hasNumbers(column) && conversion(headings_[column].unit, "s");
    };
    const auto isClock = [&](std::size_t column) {
        return hasNumbers(column) && isClockTime(*firstNumberIn(column));
    };
    const auto isNamed = [&](std::size_t column) {
        return hasNumbers(column) && headings_[column].isOfTime();
    };
    std::vector<std::size_t> found =
        bestOf(headings_.size(), {[&](std::size_t column) { return isNamed(column) && isInSeconds(column); },
                                  [&](std::size_t column) { return isNamed(column) && !isClock(column); },
                                  isInSeconds, isClock});
    for (std::size_t column = 0; found.empty() && column < headings_.size(); ++column) {
        if (hasNumbers(column) && !(hasHeadings_ && headings_[column].names.empty())) {
            return headings_[column].isOfIndex() ? found : std::vector{column};
        }
    }
    return found;
}

std::vector<std::size_t> Table::valueColumns(const SignalSpec& signal, std::size_t time) const
{
    const auto isFree = [&](std::size_t column) {
        return column != time && firstNumberIn(column) != nullptr && !isClockTime(*firstNumberIn(column));
    };
    const auto isValue = [&](std::size_t column) {
        const Heading& heading = headings_[column];
        const bool isUnheadedIndex =
            hasHeadings_ && column < time && heading.names.empty() && heading.unit.empty();
        return isFree(column) && !heading.isOfIndex() && !heading.isOfUncertainty() && !heading.isOfTime() &&
               !isUnheadedIndex;
    };
    const auto isNamed = [&](std::size_t column) {
        const Heading& heading = headings_[column];
        return isFree(column) && (heading.isCalled(signal.key) || heading.isCalled(signal.label) ||
                                  heading.isCalled(signal.key.substr(signal.key.rfind('.') + 1)));
    };
    const auto suits = [&](std::size_t column) {
        return isValue(column) && !signal.unit.empty() && conversion(headings_[column].unit, signal.unit);
    };
    std::vector<std::size_t> found = bestOf(headings_.size(), {isNamed, suits, isValue});
    found.resize(hasHeadings_ ? found.size() : std::min<std::size_t>(1, found.size()));
    return found;
}

/// It comes straight after its value.
std::optional<std::size_t> Table::uncertaintyOf(std::size_t value) const
{
    const std::size_t next = value + 1;
    return next < headings_.size() && headings_[next].isOfUncertainty() && firstNumberIn(next) != nullptr
               ? std::optional(next)
               : std::nullopt;
}

ColumnChoice Table::likeliestFor(const SignalSpec& signal) const
{
    const std::vector<std::size_t> times = timeColumns();
    const std::size_t time = times.empty() ? 0 : times[0];
    const std::vector<std::size_t> values = valueColumns(signal, time);
    const std::size_t value = values.empty() ? headings_.size() - 1 : values[0];
    return {time, value, uncertaintyOf(value)};
}

ColumnChoice Table::columnsFor(const SignalSpec& signal) const
{
    const auto check = [this](const std::vector<std::size_t>& found, const std::string& what) {
        std::vector<std::string> names;
        for (std::size_t i = 0; i < std::min<std::size_t>(found.size(), 8); ++i) {
            names.push_back(quote(headings_[found[i]].text));
        }
        if (found.size() != 1) {
            throw Refusal(found.empty() ? tr("no column is plainly {}: choose one", what)
                                        : tr("{} could be any of {}: choose one", what, joined(names, ", ")));
        }
    };
    ColumnChoice choice = likeliestFor(signal);
    check(timeColumns(), tr("the time"));
    check(valueColumns(signal, choice.time), signal.key);
    return choice;
}

std::size_t Table::columnNamed(const std::string& name) const
{
    const std::string wanted = lowerCase(trimmed(name));
    const std::vector<std::size_t> found =
        bestOf(headings_.size(),
               {[&](std::size_t column) { return lowerCase(headings_[column].text) == wanted; },
                [&](std::size_t column) { return std::ranges::count(headings_[column].names, wanted) > 0; },
                [&](std::size_t column) { return std::to_string(column + 1) == wanted; }});
    if (found.size() > 1) {
        throw Refusal(tr("{} columns are called {}: give its number", found.size(), quote(name)));
    }
    std::vector<std::string> texts;
    std::ranges::transform(headings_, std::back_inserter(texts), &Heading::text);
    return found.empty() ? findName(name, texts, tr("column")) : found[0];
}

} // namespace timestep
