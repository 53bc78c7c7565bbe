#pragma once

#include <string>
#include <vector>

namespace timestep {

/// With a book's ways of writing a rate, dx/dt, d²x/dt² and ẋ, as primes, and with x(t) as x.
std::string withPrimes(std::string_view typed);

/// The names in a formula, in order, each with its primes.
std::vector<std::string> namesIn(std::string_view formula);

} // namespace timestep
