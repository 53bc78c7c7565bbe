#include "workbench/code/printout.h"

#include "workbench/lesson/part_signals.h"
#include "workbench/text/round.h"
#include "workbench/text/text.h"

namespace timestep {

namespace {

struct Digits {
    int significant = 0;
    int decimals = 0; ///< the place of the last, after any exponent has been taken in
};

Digits digitsOf(const std::string& cell)
{
    const std::string number = numberAndUnit(cell).first;
    const std::string mantissa = number.substr(0, number.find_first_of("eE"));
    const auto countFrom = [&](std::size_t first) {
        return static_cast<int>(std::ranges::count_if(mantissa.substr(std::min(first, mantissa.size())),
                                                      [](char c) { return c >= '0' && c <= '9'; }));
    };
    const int exponent = mantissa.size() < number.size()
                             ? static_cast<int>(std::clamp(
                                   std::strtol(&number[mantissa.size() + 1], nullptr, 10), -300L, 300L))
                             : 0;
    return {countFrom(mantissa.find_first_of("123456789")),
            countFrom(mantissa.find_last_of(".,")) - exponent};
}

/// Many programs drop trailing zeros, so a cell has as many digits as the longest in its column; or if those
/// are all short, as the longest in the table.
std::vector<Printout::Cell> cellsOf(const Table& table, std::size_t column, const std::string& unit,
                                    Digits ofTable)
{
    Digits most;
    bool isFixed = true;
    for (const TableLine& line : table.lines()) {
        const Digits own = digitsOf(column < line.cells.size() ? line.cells[column] : "");
        isFixed =
            isFixed && own.decimals > 0 && (&line == table.lines().data() || own.decimals == most.decimals);
        most = {std::max(most.significant, own.significant), std::max(most.decimals, own.decimals)};
    }
    most = isFixed ? most
                   : Digits{std::max(most.significant, ofTable.significant),
                            most.decimals > 0 ? most.decimals : ofTable.decimals};

    std::vector<Printout::Cell> cells;
    const double factor = table.factorOf(column, unit);
    for (const TableLine& line : table.lines()) {
        const double value =
            table.numberIn(line, column, 1, unit, 1e308).value_or(std::numeric_limits<double>::quiet_NaN());
        const int bySize = std::abs(value) > 1e-290 ? decimalExponent(value) + 1 - most.significant : -300;
        cells.push_back({value * factor, 0.501 * factor * decimal(1, std::max(-most.decimals, bySize))});
    }
    return cells;
}

std::optional<std::string> keyOf(const Heading& heading, const Experiment& experiment)
{
    for (const SignalSpec& signal : experiment.lesson->signalSpecs) {
        if (heading.text == signal.key) {
            return signal.key;
        }
    }
    for (const SignalSpec& signal : experiment.lesson->signalSpecs) {
        if (heading.isCalled(signal.key) || heading.isCalled(signal.label)) {
            return signal.key;
        }
    }
    const auto part = experiment.scene ? findPartSignal(*experiment.scene, heading.text) : std::nullopt;
    return part ? std::optional(part->key) : std::nullopt;
}

/// For a table with no headings: the time, and then what `timestep code` prints, or else the lesson's
/// signals.
std::vector<std::string> usualKeys(const Experiment& experiment)
{
    std::vector<std::string> keys{""};
    if (experiment.lesson->law) {
        const WrittenLaw law = experiment.lesson->law(experiment.laneParameters(0));
        std::ranges::transform(law.positions, std::back_inserter(keys), &WrittenLaw::Column::key);
        std::ranges::transform(law.velocities, std::back_inserter(keys), &WrittenLaw::Column::key);
        keys.erase(std::remove(keys.begin() + 1, keys.end(), ""), keys.end());
    } else {
        std::ranges::transform(experiment.lesson->signalSpecs, std::back_inserter(keys), &SignalSpec::key);
    }
    return keys;
}

} // namespace

Printout::Printout(const Table& table, const Experiment& experiment)
{
    Digits ofTable;
    for (const TableLine& line : table.lines()) {
        for (std::size_t column = 0; column < std::min(line.cells.size(), table.headings().size());
             ++column) {
            const Digits own = table.headings()[column].isOfTime() ? Digits() : digitsOf(line.cells[column]);
            ofTable = {std::max(ofTable.significant, own.significant),
                       std::max(ofTable.decimals, own.decimals)};
        }
    }

    const std::vector<std::string> usual =
        table.hasHeadings() ? std::vector<std::string>() : usualKeys(experiment);
    for (std::size_t column = 0; column < table.headings().size(); ++column) {
        const Heading& heading = table.headings()[column];
        const std::optional<std::string> key =
            column < usual.size() ? usual[column] : keyOf(heading, experiment);
        if (key && !key->empty()) {
            Column& own = columns.emplace_back(
                Column{*key, cellsOf(table, column, experiment.signal(*key).unit, ofTable)});
            for (const Cell& cell : own.cells) {
                own.size = std::max(own.size, std::abs(cell.value));
            }
        } else if (times.empty() && (key || heading.isOfTime())) {
            times = cellsOf(table, column, "s", ofTable);
        } else if (!heading.isOfIndex() && !heading.isCalled("n") && !heading.isCalled("i")) {
            unknown.push_back(heading.text);
        }
    }
    for (std::size_t row = 0; row < times.size(); ++row) {
        if (std::isnan(times[row].value)) {
            throw Refusal(tr("line {} has no time", table.lines()[row].number));
        }
    }
    if (columns.empty()) {
        throw Refusal(tr("no column is headed with a signal's name, such as {}",
                         experiment.lesson->signalSpecs[0].key));
    }
}

std::optional<std::vector<std::int64_t>> Printout::steps(double dt) const
{
    // A time that was added up in single precision drifts.
    const auto isAt = [&](const Cell& time, double step) {
        return std::abs(time.value - step * dt) <= time.rounding + 1e-7 * (4 + step) * time.value;
    };
    const double first = times.empty() ? 0 : std::round(times[0].value / dt);
    bool isEvery = true;
    for (std::size_t row = 0; row < times.size(); ++row) {
        isEvery = isEvery && isAt(times[row], first + static_cast<double>(row));
    }

    std::vector<std::int64_t> found;
    for (std::size_t row = 0; row < rowCount(); ++row) {
        const double step = isEvery ? first + static_cast<double>(row) : std::round(times[row].value / dt);
        if (!(step >= 0 && step < 1e15) || (!isEvery && !isAt(times[row], step)) ||
            (row > 0 && step < static_cast<double>(found.back()))) {
            return std::nullopt;
        }
        found.push_back(static_cast<std::int64_t>(step));
    }
    return found;
}

bool isPlainlyPrintout(const Table& table, const Experiment& experiment)
{
    try {
        const Printout printout(table, experiment);
        const auto steps = printout.steps(experiment.laneStep(0));
        return printout.columns.size() > 1 && steps && steps->back() <= std::ssize(*steps) &&
               experiment.lesson->law;
    } catch (const Refusal&) {
        return false;
    }
}

} // namespace timestep
