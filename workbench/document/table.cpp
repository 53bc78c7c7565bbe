#include "workbench/document/table.h"

#include "workbench/text/names.h"
#include "workbench/text/read_number.h"
#include "workbench/text/text.h"
#include "workbench/text/write_number.h"

#include <csv.h>
#include <map>

namespace timestep {

namespace {

using Lines = std::vector<Table::Line>;

constexpr std::size_t mostCells = 5'000'000;

/// Without the empty rows, or the empty cells at the end of a row.
Lines splitIntoCells(std::string_view text, char separator, std::size_t mostLines)
{
    struct Reading {
        Lines lines;
        Table::Line line{1};
        std::size_t cells = 0;
    } reading;
    const auto addCell = [](void* cell, std::size_t size, void* state) {
        ++static_cast<Reading*>(state)->cells;
        static_cast<Reading*>(state)->line.cells.emplace_back(
            trimmed({static_cast<const char*>(cell), size}));
    };
    const auto endLine = [](int /*ending*/, void* state) {
        Lines& lines = static_cast<Reading*>(state)->lines;
        Table::Line& line = static_cast<Reading*>(state)->line;
        while (!line.cells.empty() && line.cells.back().empty()) {
            line.cells.pop_back();
        }
        if (!line.cells.empty()) {
            lines.push_back(line);
        }
        line = {line.number + 1};
    };
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, static_cast<unsigned char>(separator));
    csv_set_space_func(&parser, [](unsigned char c) { return static_cast<int>(c == ' '); });
    for (std::size_t at = 0, piece = 4096;
         at < text.size() && reading.lines.size() <= mostLines && reading.cells <= mostCells; at += piece) {
        csv_parse(&parser, &text[at], std::min(piece, text.size() - at), addCell, endLine, &reading);
    }
    csv_fini(&parser, addCell, endLine, &reading);
    csv_free(&parser);
    if (reading.cells > mostCells) {
        throw Refusal(tr("it has more than {} cells", mostCells));
    }
    return std::move(reading.lines);
}

bool isMissing(const std::string& cell)
{
    return cell.empty() || lowerCase(cell) == "nan" || cell == "#N/A";
}

bool looksNumeric(const std::string& cell)
{
    const std::string plain = replaced(replaced(replaced(cell, "−", "-"), "\u00a0", " "), "\u202f", " ");
    return plain.find_first_of("0123456789") != std::string::npos &&
           plain.find_first_not_of("0123456789+-.,eE' ") == std::string::npos &&
           plain.find_first_of("eE") != 0;
}

bool holdsData(const Table::Line& line)
{
    const auto numbers = std::ranges::count_if(line.cells, looksNumeric);
    return numbers >= 2 ||
           (numbers == 1 && numbers + std::ranges::count_if(line.cells, isMissing) == std::ssize(line.cells));
}

/// A row with a number in it, straight under a row of words, is data even if another of its cells is spoilt.
Lines::const_iterator firstRowOf(const Lines& lines)
{
    const auto hasNumber = [](const Table::Line& line) {
        return std::ranges::any_of(line.cells, looksNumeric);
    };
    const auto clean = std::ranges::find_if(lines, holdsData);
    auto first = clean;
    while (first != lines.begin() && hasNumber(first[-1])) {
        --first;
    }
    return first != lines.begin() && first[-1].cells.size() >= 2 ? first : clean;
}

/// A comma comes last, since it may be a decimal mark.
char separatorOf(std::string_view text)
{
    for (const char separator : {'\t', ';', ','}) {
        const auto hasTwo = [](const Table::Line& line) {
            return std::ranges::count_if(line.cells, looksNumeric) >= 2;
        };
        if (text.find(separator) != std::string_view::npos &&
            std::ranges::any_of(splitIntoCells(text, separator, Measurements::mostPoints), hasTwo)) {
            return separator;
        }
    }
    throw Refusal(tr("it has no two columns of numbers, parted by commas, semicolons or tabs"));
}

/// The mark that this cell must be using for its decimals; 0 if it could be grouping thousands, or has none.
char decimalMarkIn(const std::string& cell)
{
    const std::size_t mark = cell.find_last_of(".,");
    if (mark == std::string::npos || !looksNumeric(cell) || cell.find(cell[mark]) != mark) {
        return 0;
    }
    const std::size_t first = std::min(cell.find_first_of("0123456789"), mark);
    const bool couldGroup = cell.find_first_of(".,") == mark && cell.size() == mark + 4 &&
                            cell.find_first_of("eE") == std::string::npos && mark > first &&
                            mark - first <= 3 && cell[first] != '0';
    return couldGroup ? '\0' : cell[mark];
}

/// "Time (ms)" has the name "Time" and the unit "ms".
std::pair<std::string, std::string> nameAndUnit(const std::string& heading)
{
    const std::size_t open = heading.find_last_of("([");
    if (open == std::string::npos || (!heading.ends_with(')') && !heading.ends_with(']'))) {
        return {heading, ""};
    }
    return {std::string(trimmed(heading.substr(0, open))),
            heading.substr(open + 1, heading.size() - open - 2)};
}

double factorFor(const std::string& heading, const std::string& wanted)
{
    static const std::map<std::pair<std::string, std::string>, double> factors{
        {{"ms", "s"}, 1e-3},        {{"min", "s"}, 60},         {{"cm", "m"}, 1e-2},
        {{"mm", "m"}, 1e-3},        {{"cm/s", "m/s"}, 1e-2},    {{"mm/s", "m/s"}, 1e-3},
        {{"km/h", "m/s"}, 1 / 3.6}, {{"rad", "°"}, 1 / degree}, {{"°/s", "rad/s"}, degree}};
    const auto factor = factors.find({nameAndUnit(heading).second, wanted});
    return factor == factors.end() ? 1 : factor->second;
}

} // namespace

Table::Table(std::string_view typed)
{
    const std::string text = replaced(typed, "\r\n", "\n");
    lines_ = splitIntoCells(text, separatorOf(text), Measurements::mostPoints + 100);
    const auto first = firstRowOf(lines_);
    headings_ = first == lines_.begin() ? std::vector<std::string>() : std::prev(first)->cells;
    lines_.erase(lines_.begin(), first);
    if (lines_.size() > Measurements::mostPoints) {
        throw Refusal(tr("it has more than {} rows", Measurements::mostPoints));
    }
    const std::size_t headed = headings_.size();
    for (const Line& line : lines_) {
        if (headed >= 2 && line.cells.size() > headed &&
            std::ranges::none_of(line.cells, [](const std::string& cell) {
                return cell.find_first_of(".,") != std::string::npos;
            })) {
            throw Refusal(tr("line {} has more cells than there are headings: a comma cannot both part them "
                             "and mark decimals",
                             line.number));
        }
        headings_.resize(std::max(headings_.size(), line.cells.size()));
        for (const std::string& cell : line.cells) {
            const char mark = decimalMarkIn(cell);
            decimalMark_ = mark == 0 || mark == decimalMark_ ? decimalMark_ : decimalMark_ == 0 ? mark : '?';
        }
    }
    for (std::size_t column = 0; column < headings_.size(); ++column) {
        headings_[column] = headings_[column].empty() ? tr("column {}", column + 1) : headings_[column];
    }
}

std::optional<double> Table::numberIn(const Line& line, std::size_t column) const
{
    if (column >= line.cells.size() || isMissing(line.cells[column])) {
        return std::nullopt;
    }
    const std::string& cell = line.cells[column];
    try {
        if (decimalMarkIn(cell) == 0 && decimalMark_ == ',' && cell.find('.') != std::string::npos) {
            throw Refusal(tr("{} has a point, where the other numbers have a decimal comma", quote(cell)));
        }
        const double value =
            readNumber(decimalMarkIn(cell) == 0 && decimalMark_ == ',' ? replaced(cell, ",", ".") : cell);
        if (std::abs(value) > 1e15) {
            throw Refusal(tr("{} is too large", quote(cell)));
        }
        return value;
    } catch (const Refusal& refusal) {
        throw Refusal(tr("line {}, {}: {}", line.number, quote(headings_[column]), refusal.what()));
    }
}

std::pair<std::size_t, std::size_t> Table::usualColumns() const
{
    std::vector<std::size_t> found;
    for (std::size_t column = 0; found.size() < 2; ++column) {
        if (std::ranges::any_of(lines_, [&](const Line& line) {
                return column < line.cells.size() && looksNumeric(line.cells[column]);
            })) {
            found.push_back(column);
        }
    }
    const auto time = std::ranges::find_if(headings_, [](const std::string& heading) {
        const std::string name = lowerCase(nameAndUnit(heading).first);
        return name == "t" || name == "time";
    });
    const std::size_t headed = time - headings_.begin();
    return time != headings_.end() && headed > found[0] ? std::pair(headed, found[0])
                                                        : std::pair(found[0], found[1]);
}

std::size_t Table::columnNamed(const std::string& name) const
{
    for (int pass = 0; pass < 3; ++pass) {
        std::vector<std::size_t> matches;
        for (std::size_t column = 0; column < headings_.size(); ++column) {
            const std::array spellings{headings_[column], nameAndUnit(headings_[column]).first,
                                       std::to_string(column + 1)};
            if (lowerCase(spellings[pass]) == lowerCase(trimmed(name))) {
                matches.push_back(column);
            }
        }
        if (matches.size() > 1) {
            throw Refusal(tr("{} columns are called {}: give its number", matches.size(), quote(name)));
        }
        if (!matches.empty()) {
            return matches[0];
        }
    }
    return findName(name, headings_, tr("column"));
}

Measurements Table::measurements(std::size_t time, std::size_t value, const std::string& unit) const
{
    const Vec2 factors{factorFor(headings_[time], "s"), factorFor(headings_[value], unit)};
    Measurements data{factors.y == 1 ? headings_[value] : titled(nameAndUnit(headings_[value]).first, unit)};
    for (const Line& line : lines_) {
        if (const auto t = numberIn(line, time), y = numberIn(line, value); t && y) {
            data.points.push_back({*t * factors.x, *y * factors.y});
        }
    }
    if (data.points.empty()) {
        throw Refusal(
            tr("no row has a number in both {} and {}", quote(headings_[time]), quote(headings_[value])));
    }
    std::ranges::stable_sort(data.points, {}, &Vec2::x);
    return data;
}

} // namespace timestep
