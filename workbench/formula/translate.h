#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace timestep {

/// What a formula may refer to, besides numbers, `pi`, `e` and the usual functions.
struct Vocabulary {
    /// The name that muParser is to know this one by. Refuses one that is not known.
    std::function<std::string(const std::string& name)> variable;
    /// The same for the result of a(…) with these arguments. Empty if there is no such function.
    std::function<std::string(const std::vector<std::string>& arguments)> acceleration;
};

constexpr std::size_t longestFormula = 4000; // bytes

/// Turns a formula as people type it (2x, sin (x), x², −, ×, **) into muParser's strict form, or refuses it
/// with a message that says what to write.
std::string translate(std::string_view typed, const Vocabulary& vocabulary);

/// With Unicode signs and Greek letters spelt plainly, and in lower case.
std::string plainlySpelt(std::string_view typed);

bool isBuiltInName(const std::string& name);

} // namespace timestep
