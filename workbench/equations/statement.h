#pragma once

#include "engine/math/interval.h"

#include <optional>
#include <string>
#include <vector>

namespace timestep {

/// One line of a typed model, cut into its parts. Its formulas are still text.
struct Statement {
    enum class Kind { Title, Guide, Definition, Start, When, Call };

    int line = 0;
    Kind kind = Kind::Definition;
    std::string name;               ///< what is defined or called
    int primes = 0;                 ///< after the name
    std::string text;               ///< the formula, the condition or the words
    std::vector<std::string> parts; ///< a call's arguments, or an event's changes
    bool isBalance = false; ///< the formula is one side less the other, and is to be solved for the name
    std::string unit;
    std::string remark;
    Interval slider;

    std::string primed() const { return name + std::string(primes, '\''); }
};

/// Semicolons can part several on one line, and so can commas.
std::vector<Statement> readStatements(std::string_view line);

/// Reads what is before an =, as a definition or a starting value.
Statement readTarget(std::string_view typed);

/// The value of text that is just a number, and whether it is in degrees.
std::optional<std::pair<double, bool>> plainNumber(std::string_view text);

} // namespace timestep
