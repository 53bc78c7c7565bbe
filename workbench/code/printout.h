#pragma once

#include "workbench/document/table.h"
#include "workbench/run/experiment.h"

namespace timestep {

/// What someone's program printed, as values of an experiment's signals.
struct Printout {
    struct Cell {
        double value;    ///< NaN if it has none
        double rounding; ///< the most that its digits could be out by
    };

    struct Column {
        std::string key;
        std::vector<Cell> cells;
        double size = 0; ///< of the largest
    };

    /// Refuses a table that has no column of a signal.
    Printout(const Table& table, const Experiment& experiment);

    std::vector<Cell> times; ///< empty if each row is simply the next step
    std::vector<Column> columns;
    std::vector<std::string> unknown; ///< the headings that name no signal

    std::size_t rowCount() const { return columns[0].cells.size(); }

    /// Which step of this length each row is at; or nothing, if its times are not those of such steps.
    std::optional<std::vector<std::int64_t>> steps(double dt) const;
};

/// Whether it has a row for every step, and two or more of the signals, which no logger's table would.
bool isPlainlyPrintout(const Table& table, const Experiment& experiment);

} // namespace timestep
