#pragma once

#include <charconv>
#include <string_view>

namespace timestep {

/// A number as people type it, in any locale: 0.25, 0,25, .25, 2.5e-1, 1/4, −3, 1 000 or 1,000.5, with or
/// without `unit` after it. Refuses anything else, and 1,000, which could be one or a thousand.
double readNumber(std::string_view text, std::string_view unit = {});

/// As `std::from_chars`, which the browser's C++ library lacks for a double.
std::from_chars_result readDouble(std::string_view text, double& value);

} // namespace timestep
