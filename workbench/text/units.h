#pragma once

#include <optional>
#include <string_view>

namespace timestep {

/// Whether it is a unit such as ms, °, km/h, m s⁻² or kg·m/s.
bool isUnit(std::string_view text);

/// What turns a number of `from` into one of `to`, or into SI units if `to` is empty. Nothing if either is
/// not understood, or if they measure different things.
std::optional<double> conversion(std::string_view from, std::string_view to);

} // namespace timestep
