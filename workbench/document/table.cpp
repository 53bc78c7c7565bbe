#include "workbench/document/table.h"

#include "workbench/text/names.h"
#include "workbench/text/read_number.h"
#include "workbench/text/round.h"
#include "workbench/text/text.h"
#include "workbench/text/units.h"
#include "workbench/text/write_number.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace timestep {

namespace {

using TableLines = std::vector<TableLine>;

bool holdsData(const TableLine& line)
{
    const auto numbers = std::ranges::count_if(line.cells, looksNumeric);
    return numbers >= 2 ||
           (numbers == 1 && numbers + std::ranges::count_if(line.cells, isMissing) == std::ssize(line.cells));
}

/// A row with a number in it, straight under a row of words, is data even if another of its cells is spoilt.
TableLines::const_iterator firstRowOf(const TableLines& lines)
{
    const auto hasNumber = [](const TableLine& line) {
        return std::ranges::any_of(line.cells, looksNumeric);
    };
    const auto clean = std::ranges::find_if(lines, holdsData);
    auto first = clean;
    while (first != lines.begin() && hasNumber(first[-1])) {
        --first;
    }
    return first != lines.begin() && first[-1].cells.size() >= 2 ? first : clean;
}

/// A last row that starts with a word where the data have a number, or with such a word as Total.
bool isClosing(const TableLine& line, const TableLine& first)
{
    static const std::set<std::string> words{"total",  "totals", "sum", "mean", "average", "avg",
                                             "median", "min",    "max", "std",  "stdev"};
    const auto label =
        std::ranges::find_if(line.cells, [](const std::string& cell) { return !cell.empty(); });
    const auto column = static_cast<std::size_t>(label - line.cells.begin());
    return !looksNumeric(*label) && !isMissing(*label) &&
           (words.contains(lowerCase(label->substr(0, label->find(':')))) || column >= first.cells.size() ||
            looksNumeric(first.cells[column]));
}

std::string withoutBrackets(const std::string& cell)
{
    return cell.size() > 1 && (cell[0] == '(' || cell[0] == '[') ? cell.substr(1, cell.size() - 2) : cell;
}

/// From the rows, up to two, that are straight over the last and as wide.
std::vector<Heading> headingsOverLast(const TableLines& above)
{
    const std::vector<std::string>& last = above.back().cells;
    std::size_t top = above.size() - 1;
    while (top > 0 && above.size() - top < 3 && above[top - 1].cells.size() >= last.size()) {
        --top;
    }
    std::vector<Heading> upper(last.size());
    for (std::size_t row = top; row + 1 < above.size(); ++row) {
        for (std::size_t column = 0; column < last.size(); ++column) {
            upper[column].read(above[row].cells[column]);
        }
    }
    return upper;
}

/// Times by a clock or a calendar count from the first. A bare stamp since 1970 shows its own unit by its
/// size.
void countFromFirst(std::vector<Vec2>& points, bool isByClock, bool hasUnit)
{
    constexpr Interval epoch{9e8, 4.2e9};
    double perSecond = 1;
    while (!hasUnit && !isByClock && perSecond < 1e9 && points[0].x / perSecond > epoch.high) {
        perSecond *= 1000;
    }
    if (!isByClock && !epoch.contains(points[0].x / perSecond)) {
        return;
    }
    constexpr double day = 86'400;
    double first = points[0].x;
    for (double last = first; Vec2 & point : points) {
        first -= isByClock && last < day && point.x < last - day / 2 ? day : 0; // it has passed midnight
        last = point.x;
        point.x = (point.x - first) / perSecond;
    }
    const double earliest = std::ranges::min(points, {}, &Vec2::x).x;
    for (Vec2& point : points) {
        point.x = roundTo(point.x - earliest, 1e-6); // a double holds no more of such a stamp
    }
}

} // namespace

Table::Table(std::string_view typed)
    : lines_(splitTable(replaced(typed, "\r\n", "\n"), Measurements::mostPoints + 100))
{
    const auto first = firstRowOf(lines_);
    readHeadings({lines_.cbegin(), first});
    lines_.erase(lines_.begin(), first);
    if (lines_.size() > Measurements::mostPoints) {
        throw Refusal(tr("it has more than {} rows", Measurements::mostPoints));
    }
    for (; lines_.size() > 1 && isClosing(lines_.back(), lines_.front()); ++closingRows_) {
        lines_.pop_back();
    }
    checkLines();
}

/// The last row, and any straight over it that are as wide. The lowest of several may be of units.
void Table::readHeadings(const TableLines& above)
{
    if (above.empty() || above.back().cells.size() < 2) {
        return;
    }
    const std::vector<std::string>& last = above.back().cells;
    const std::vector<Heading> upper = headingsOverLast(above);
    bool isOfUnits = false;
    for (std::size_t column = 0; column < last.size(); ++column) {
        isOfUnits = isOfUnits || (upper[column].isOfTime() && conversion(withoutBrackets(last[column]), "s"));
    }
    isOfUnits = isOfUnits || std::ranges::all_of(last, [](const std::string& cell) {
                    return isMissing(cell) || isUnit(withoutBrackets(cell));
                });
    const bool hasUpper = above.size() > 1 && above[above.size() - 2].cells.size() >= last.size();
    hasHeadings_ = true;
    headings_.resize(last.size());
    for (std::size_t column = 0; column < last.size(); ++column) {
        Heading& heading = headings_[column];
        if (isOfUnits && (hasUpper || conversion(withoutBrackets(last[0]), "s"))) {
            heading = upper[column];
            heading.unit = isMissing(last[column]) ? heading.unit : withoutBrackets(last[column]);
        } else {
            heading.read(column == 0 && last[0].size() > 1 && last[0][0] == '#'
                             ? std::string(trimmed(last[0].substr(1)))
                             : last[column]);
            heading.unit =
                heading.unit.empty() && isUnit(upper[column].unit) ? upper[column].unit : heading.unit;
        }
    }
}

void Table::checkLines()
{
    const std::size_t headed = headings_.size();
    const auto hasMark = [](const std::string& cell) {
        return cell.find_first_of(".,") != std::string::npos;
    };
    for (const TableLine& line : lines_) {
        if (headed >= 2 && line.cells.size() > headed && std::ranges::none_of(line.cells, hasMark)) {
            throw Refusal(tr("line {} has more cells than there are headings: a comma cannot both part them "
                             "and mark decimals",
                             line.number));
        }
        headings_.resize(std::max(headings_.size(), line.cells.size()));
        for (const std::string& cell : line.cells) {
            const char mark = decimalMarkIn(numberAndUnit(cell).first);
            decimalMark_ = mark == 0 || mark == decimalMark_ ? decimalMark_ : decimalMark_ == 0 ? mark : '?';
        }
    }
    for (std::size_t column = 0; column < headings_.size(); ++column) {
        Heading& heading = headings_[column];
        heading.text = heading.text.empty() ? tr("column {}", column + 1) : heading.text;
        if (const std::string* cell = firstNumberIn(column); cell != nullptr && heading.unit.empty()) {
            heading.unit = numberAndUnit(*cell).second;
        }
    }
}

const std::string* Table::firstNumberIn(std::size_t column) const
{
    const std::size_t looked = std::min(lines_.size(), 5'000'000 / headings_.size());
    for (std::size_t row = 0; row < looked; ++row) {
        if (const std::vector<std::string>& cells = lines_[row].cells;
            column < cells.size() && looksNumeric(cells[column])) {
            return &cells[column];
        }
    }
    return nullptr;
}

double Table::factorFor(std::size_t column, const std::string& own, const std::string& wanted) const
{
    const std::optional<double> factor = own.empty() ? 1 : conversion(own, wanted);
    if (!factor && own.find("\uFFFD") != std::string::npos) {
        throw Refusal(
            tr("the unit of {} is not in UTF-8: save the table as CSV UTF-8, or say what the unit is",
               quote(headings_[column].text)));
    }
    if (!factor) {
        throw Refusal(isUnit(own) ? tr("{} is in {}, which cannot be turned into {}: choose another column, "
                                       "or say what its unit is",
                                       quote(headings_[column].text), own, wanted)
                                  : tr("the unit {} of {} is not understood: say what it is", quote(own),
                                       quote(headings_[column].text)));
    }
    return *factor;
}

std::optional<double> Table::numberIn(const TableLine& line, std::size_t column, double factor,
                                      const std::string& wanted, double largest) const
{
    if (column >= line.cells.size() || isMissing(line.cells[column])) {
        return std::nullopt;
    }
    try {
        if (wanted == "s" && isClockTime(line.cells[column])) {
            return secondsOnClock(line.cells[column]);
        }
        const auto [cell, unit] = numberAndUnit(line.cells[column]);
        const bool takesComma = decimalMark_ == ',' && decimalMarkIn(cell) == 0;
        if (takesComma && cell.find('.') != std::string::npos) {
            throw Refusal(tr("{} has a point, where the other numbers have a decimal comma", quote(cell)));
        }
        const double value = readNumber(takesComma ? replaced(cell, ",", ".") : cell);
        if (std::abs(value) > largest) {
            throw Refusal(tr("{} is too large", quote(cell)));
        }
        return value *
               (unit.empty() || unit == headings_[column].unit ? factor : factorFor(column, unit, wanted));
    } catch (const Refusal& refusal) {
        throw Refusal(tr("line {}, {}: {}", line.number, quote(headings_[column].text), refusal.what()));
    }
}

Measurements Table::measurements(const ColumnChoice& columns, const std::string& unit) const
{
    const Heading& heading = headings_[columns.value];
    const std::string* firstTime = firstNumberIn(columns.time);
    const bool isByClock = firstTime != nullptr && isClockTime(*firstTime);
    const std::string timeUnit = isByClock ? "" : columns.timeUnit.value_or(headings_[columns.time].unit);
    const double perTime = factorFor(columns.time, timeUnit, "s");
    const double perValue = factorFor(columns.value, columns.valueUnit.value_or(heading.unit), unit);
    const bool errorHasUnit = columns.error && !headings_[*columns.error].unit.empty() &&
                              headings_[*columns.error].unit != heading.unit;
    const double perError =
        errorHasUnit ? factorFor(*columns.error, headings_[*columns.error].unit, unit) : perValue;

    Measurements read{.name = perValue == 1 || heading.names.empty() ? heading.text
                                                                     : titled(heading.names[0], unit),
                      .skipped = closingRows_};
    for (const TableLine& line : lines_) {
        const auto t = numberIn(line, columns.time, perTime, "s");
        const auto y = t ? numberIn(line, columns.value, perValue, unit) : std::nullopt;
        if (!y) {
            ++read.skipped;
            continue;
        }
        read.points.push_back({*t, *y});
        if (columns.error &&
            !(read.errors.emplace_back(numberIn(line, *columns.error, perError, unit).value_or(0)) > 0)) {
            throw Refusal(tr("line {}, {}: an uncertainty must be more than 0", line.number,
                             quote(headings_[*columns.error].text)));
        }
    }
    if (read.points.empty()) {
        throw Refusal(tr("no row has a number in both {} and {}", quote(headings_[columns.time].text),
                         quote(heading.text)));
    }
    countFromFirst(read.points, isByClock, !timeUnit.empty());
    return read.sorted();
}

} // namespace timestep
