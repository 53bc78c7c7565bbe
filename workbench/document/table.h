#pragma once

#include "workbench/document/cells.h"
#include "workbench/document/heading.h"
#include "workbench/lesson/measurements.h"
#include "workbench/lesson/signal.h"

namespace timestep {

/// Which columns of a table are measurements of a signal.
struct ColumnChoice {
    std::size_t time = 0;
    std::size_t value = 0;
    std::optional<std::size_t> error; ///< the value's uncertainty
    // In place of those that the table gives.
    std::optional<std::string> timeUnit;
    std::optional<std::string> valueUnit;
};

/// The cells of a file of measurements, from its first row of numbers on.
class Table {
public:
    /// Refuses what is ambiguous.
    explicit Table(std::string_view typed);

    /// Those with none are "column 1" and so on.
    const std::vector<Heading>& headings() const { return headings_; }
    const std::vector<TableLine>& lines() const { return lines_; }

    /// By their headings and units, or the first two if it has no headings. Refuses if more than one would
    /// do.
    ColumnChoice columnsFor(const SignalSpec& signal) const;
    /// The same, but it takes the first that would do.
    ColumnChoice likeliestFor(const SignalSpec& signal) const;
    /// By its heading, with or without its unit, or by its number from 1.
    std::size_t columnNamed(const std::string& name) const;
    std::optional<std::size_t> uncertaintyOf(std::size_t value) const;

    /// In seconds and in `unit`. Rows that lack either are left out, and counted. Refuses a unit that does
    /// not suit.
    Measurements measurements(const ColumnChoice& columns, const std::string& unit) const;

    bool hasHeadings() const { return hasHeadings_; }

    /// What turns a column's numbers into the unit `wanted`.
    double factorOf(std::size_t column, const std::string& wanted) const
    {
        return factorFor(column, headings_[column].unit, wanted);
    }

    /// A cell's number times `factor`, unless it has a unit of its own. Refuses one that is not a number, or
    /// too large.
    std::optional<double> numberIn(const TableLine& line, std::size_t column, double factor,
                                   const std::string& wanted, double largest = 1e19) const;

private:
    void readHeadings(const std::vector<TableLine>& above);
    void checkLines();
    const std::string* firstNumberIn(std::size_t column) const;
    std::vector<std::size_t> timeColumns() const;
    std::vector<std::size_t> valueColumns(const SignalSpec& signal, std::size_t time) const;
    double factorFor(std::size_t column, const std::string& own, const std::string& wanted) const;

    std::vector<Heading> headings_;
    std::vector<TableLine> lines_;
    bool hasHeadings_ = false;
    std::size_t closingRows_ = 0; ///< of totals and the like
    char decimalMark_ = 0;        ///< if any cell shows which it is
};

} // namespace timestep
