#pragma once

#include "workbench/code/expression.h"
#include "workbench/code/listing.h"
#include "workbench/formula/rule.h"

namespace timestep {

/// What a program calls one variable's position and velocity. One of first order has only a velocity.
struct StateNames {
    std::string own; ///< as it was typed
    std::string position;
    std::string velocity;
};

/// The positions that there are, and then the velocities: the order in which functions take them.
Listing::Words inOrder(const std::vector<StateNames>& state);

/// Writes one step of a rule, each of its lines once for each variable.
void writeRule(Listing& listing, const Rule& rule, const std::vector<StateNames>& state);

} // namespace timestep
