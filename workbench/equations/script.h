#pragma once

#include "workbench/equations/statement.h"
#include "workbench/text/text.h"

namespace timestep {

/// The statements of a whole text, with what only the other lines can settle: which rate an equation such as
/// m x'' + k x = 0 is for, and whether the m of "0.5 m" is a unit.
std::vector<Statement> readScript(const std::string& text);

/// Why a name is not known, and what was probably meant.
Refusal unknownName(const std::string& name, const std::vector<Statement>& script);

} // namespace timestep
