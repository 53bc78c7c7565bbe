#pragma once

#include "workbench/equations/equations.h"
#include "workbench/equations/statement.h"

namespace timestep {

/// What a call draws. Refuses one that draws nothing, or has the wrong number of arguments.
Equations::Mark::Kind kindOfMark(const Statement& call);

} // namespace timestep
