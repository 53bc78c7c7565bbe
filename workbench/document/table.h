#pragma once

#include "workbench/lesson/measurements.h"

namespace timestep {

/// The cells of a file of measurements, from its first row of numbers on.
class Table {
public:
    struct Line {
        std::size_t number; ///< in the file
        std::vector<std::string> cells;
    };

    /// Reads commas, semicolons or tabs, with decimal points or commas. Refuses what is ambiguous.
    explicit Table(std::string_view typed);

    /// Those with none are "column 1" and so on.
    const std::vector<std::string>& headings() const { return headings_; }
    /// Of time and value: the first two that hold numbers, unless a later one is headed "t" or "time".
    std::pair<std::size_t, std::size_t> usualColumns() const;
    /// By its heading, with or without its unit, or by its number from 1.
    std::size_t columnNamed(const std::string& name) const;

    /// Rows that lack either are left out. A heading's ms, cm or mm is turned into seconds or into `unit`.
    Measurements measurements(std::size_t time, std::size_t value, const std::string& unit) const;

private:
    std::optional<double> numberIn(const Line& line, std::size_t column) const;

    std::vector<std::string> headings_;
    std::vector<Line> lines_;
    char decimalMark_ = 0; ///< if any cell shows which it is
};

} // namespace timestep
