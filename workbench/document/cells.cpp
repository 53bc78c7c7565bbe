#include "workbench/document/cells.h"

#include "workbench/text/read_number.h"
#include "workbench/text/text.h"
#include "workbench/text/units.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <csv.h>
#include <set>

namespace timestep {

namespace {

using Lines = std::vector<TableLine>;

constexpr std::size_t mostCells = 5'000'000;

/// Without the empty rows, or the empty cells at the end of a row.
Lines splitIntoCells(std::string_view text, char separator, std::size_t mostLines)
{
    struct Reading {
        Lines lines;
        TableLine line{1};
        std::size_t cells = 0;
    } reading;
    const auto addCell = [](void* cell, std::size_t size, void* state) {
        ++static_cast<Reading*>(state)->cells;
        static_cast<Reading*>(state)->line.cells.emplace_back(
            trimmed({static_cast<const char*>(cell), size}));
    };
    const auto endLine = [](int /*ending*/, void* state) {
        Lines& lines = static_cast<Reading*>(state)->lines;
        TableLine& line = static_cast<Reading*>(state)->line;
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

bool isBareNumber(const std::string& cell)
{
    const auto isPlain = [](const std::string& text) {
        return text.find_first_of("0123456789") != std::string::npos &&
               text.find_first_not_of("0123456789+-.,eE' ") == std::string::npos &&
               text.find_first_of("eE") != 0;
    };
    const bool isAscii =
        std::ranges::all_of(cell, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
    return isPlain(
        isAscii
            ? cell
            : replaced(replaced(replaced(replaced(cell, "−", "-"), "\u00a0", " "), "\u202f", " "), "’", "'"));
}

/// With a tab for each run of spaces, except round a heading's unit, and before a cell's.
std::string withTabs(const std::string& text)
{
    std::string tabbed;
    for (const std::string& line : split(replaced(text, "\r", "\n"), '\n')) {
        bool joins = true;
        bool followsNumber = false;
        for (const std::string& word : split(line, ' ')) {
            if (!word.empty() && !(joins && word == "#")) {
                joins = joins || word == "/" || word[0] == '(' || word[0] == '[' ||
                        (followsNumber && isUnit(word));
                tabbed.append(joins ? " " : "\t").append(word);
                joins = word == "/";
                followsNumber = isBareNumber(word);
            }
        }
        tabbed += '\n';
    }
    return tabbed;
}

/// How many of the first lines it parts into numbers.
std::ptrdiff_t scoreOf(const std::string& sample, char separator)
{
    const auto isParted = [&](const TableLine& line) {
        const auto numbers = std::ranges::count_if(line.cells, looksNumeric);
        const auto isCutAtAComma = [](const std::string& cell) {
            return cell.starts_with(',') || cell.ends_with(',') || std::ranges::count(cell, ',') > 1;
        };
        return numbers >= 2 && (separator != ' ' || (numbers == std::ssize(line.cells) &&
                                                     std::ranges::none_of(line.cells, isCutAtAComma)));
    };
    return std::ranges::count_if(separator == ' ' ? splitIntoCells(withTabs(sample), '\t', sample.size())
                                                  : splitIntoCells(sample, separator, sample.size()),
                                 isParted);
}

} // namespace

Lines splitTable(const std::string& text, std::size_t mostLines)
{
    // A comma comes last, since it may be a decimal mark.
    constexpr std::array separators{'\t', ';', ' ', ','};
    const std::string sample = text.substr(0, 200'000);
    std::array<std::ptrdiff_t, separators.size()> scores{};
    std::ranges::transform(separators, scores.begin(),
                           [&](char separator) { return scoreOf(sample, separator); });
    for (std::size_t i = 0; i < scores.size(); ++i) {
        if (scores[i] > 0 && 2 * scores[i] >= std::ranges::max(scores)) {
            return separators[i] == ' ' ? splitIntoCells(withTabs(text), '\t', mostLines)
                                        : splitIntoCells(text, separators[i], mostLines);
        }
    }
    throw Refusal(tr("it has no two columns of numbers, parted by commas, semicolons, tabs or spaces"));
}

bool isMissing(const std::string& cell)
{
    static const std::set<std::string> words{"",   "nan", "na", "n/a", "null", "none",     "-",
                                             "--", "–",   "—",  "inf", "-inf", "infinity", "-infinity"};
    return cell.starts_with('#') || cell.starts_with("Err:") ||
           (cell.size() < 10 && words.contains(lowerCase(cell)));
}

std::pair<std::string, std::string> numberAndUnit(const std::string& cell)
{
    for (std::size_t end = 1; end < std::min<std::size_t>(cell.size(), 40) && !isBareNumber(cell); ++end) {
        if (cell[end - 1] >= '0' && cell[end - 1] <= '9' && isBareNumber(cell.substr(0, end)) &&
            isUnit(cell.substr(end))) {
            return {cell.substr(0, end), std::string(trimmed(cell.substr(end)))};
        }
    }
    return {cell, ""};
}

bool isClockTime(const std::string& cell)
{
    const std::size_t colon = cell.find(':');
    return colon != std::string::npos && colon > 0 && cell.size() < 40 && cell[0] >= '0' && cell[0] <= '9' &&
           cell.find_first_not_of("0123456789:.,-/+ TZAPMapm") == std::string::npos &&
           std::ranges::count(cell, ',') < 2;
}

bool looksNumeric(const std::string& cell)
{
    return isBareNumber(cell) || isClockTime(cell) || !numberAndUnit(cell).second.empty();
}

char decimalMarkIn(const std::string& cell)
{
    const std::size_t mark = cell.find_last_of(".,");
    if (mark == std::string::npos || !isBareNumber(cell) || cell.find(cell[mark]) != mark) {
        return 0;
    }
    const std::size_t first = std::min(cell.find_first_of("0123456789"), mark);
    const bool couldGroup = cell.find_first_of(".,") == mark && cell.size() == mark + 4 &&
                            cell.find_first_of("eE") == std::string::npos && mark > first &&
                            mark - first <= 3 && cell[first] != '0';
    return couldGroup ? '\0' : cell[mark];
}

double secondsOnClock(const std::string& cell)
{
    const std::size_t start = cell.find_last_of(" T", cell.find(':')) + 1; // 0 if there is no date
    const std::size_t end = cell.find_first_not_of("0123456789:.,", start);
    const std::vector<std::string> parts = split(replaced(cell.substr(start, end - start), ",", "."), ':');
    const bool isOfMinutes = parts.size() == 2 && parts[1].find('.') != std::string::npos;
    if (parts.size() != 3 && !isOfMinutes && !(parts.size() == 2 && start > 0)) {
        throw Refusal(tr("{} could be hours or minutes: write it as hours:minutes:seconds", quote(cell)));
    }
    double seconds = 0;
    for (const std::string& part : parts) {
        seconds = 60 * seconds + readNumber(part);
    }
    seconds *= parts.size() == 2 && !isOfMinutes ? 60 : 1;
    constexpr double halfDay = 43'200;
    if (const std::string lower = lowerCase(cell); lower.ends_with("am") || lower.ends_with("pm")) {
        seconds = std::fmod(seconds, halfDay) + (lower.ends_with("pm") ? halfDay : 0);
    }
    if (const std::vector<std::string> date = split(cell.substr(0, std::max<std::size_t>(start, 1) - 1), '-');
        date.size() == 3 && date[0].size() == 4) {
        const auto part = [&](std::size_t i) {
            return static_cast<int>(std::clamp(readNumber(date[i]), 0.0, 9999.0));
        };
        const std::chrono::sys_days day = std::chrono::year(part(0)) / part(1) / part(2);
        seconds += 2 * halfDay * static_cast<double>(day.time_since_epoch().count());
    }
    return seconds;
}

} // namespace timestep
