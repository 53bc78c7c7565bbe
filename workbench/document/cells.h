#pragma once

#include <optional>
#include <string>
#include <vector>

namespace timestep {

// The cells of a table, and what one of them holds.

struct TableLine {
    std::size_t number; ///< in the file
    std::vector<std::string> cells;
};

/// At tabs, semicolons, spaces or commas, whichever parts its numbers. Refuses text with no two columns of
/// them.
std::vector<TableLine> splitTable(const std::string& text, std::size_t mostLines);

/// Empty, NaN, or a spreadsheet's error in any language.
bool isMissing(const std::string& cell);
/// A number, perhaps with its unit, or a time by the clock.
bool looksNumeric(const std::string& cell);
/// "12.5 cm" has the number "12.5" and the unit "cm".
std::pair<std::string, std::string> numberAndUnit(const std::string& cell);
/// The mark that this cell must be using for its decimals; 0 if it could be grouping thousands, or has none.
char decimalMarkIn(const std::string& cell);

bool isClockTime(const std::string& cell);
/// From midnight, or from 1970 if it has a date such as 2026-03-01. Refuses 10:30, which could be hours or
/// minutes.
double secondsOnClock(const std::string& cell);

} // namespace timestep
