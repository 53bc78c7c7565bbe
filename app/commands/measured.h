#pragma once

#include "app/commands/arguments.h"

namespace timestep {

/// Makes a graph of each --signal, if any is given.
void graphSignals(const Arguments& arguments, Document& document);

/// Puts the table of --data on the first `count` graphs, by --columns and --units where they are given.
void addMeasured(const Arguments& arguments, Document& document, std::size_t count);

} // namespace timestep
