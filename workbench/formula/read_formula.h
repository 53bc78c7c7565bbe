#pragma once

#include "workbench/formula/formulas.h"

#include <functional>
#include <string>

namespace timestep {

/// What a formula may refer to, besides numbers, `pi` and the usual functions.
struct Vocabulary {
    /// A name comes with any primes that follow it. Refuses one that is not known.
    std::function<Term(const std::string& name)> variable;
    /// The result of a(…) with these arguments. Empty if there is no such function.
    std::function<Term(const std::vector<Term>& arguments)> acceleration;
};

constexpr std::size_t longestFormula = 4000; // characters

/// Adds a formula as people type it (2x, sin (x), x², −, ×, **), or refuses it with a message that says what
/// to write.
Term readFormula(Formulas& formulas, std::string_view typed, const Vocabulary& vocabulary);

/// With Unicode signs spelt plainly.
std::string plainlySpelt(std::string_view typed);
/// The same, and the commonest Greek letters by their names.
std::string spelledOut(std::string_view typed);

/// Letters of any alphabet, digits and underscores, with no digit first.
bool isName(std::string_view text);
bool isBuiltInName(const std::string& name);

} // namespace timestep
