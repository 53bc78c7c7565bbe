#pragma once

// Numbers for people to read: a true minus sign, and a decimal point in every locale.

#include <string>
#include <string_view>

namespace timestep {

/// Rounded to `digits` significant digits, without trailing zeros: 0.25, −3, 1.5e−7.
std::string numberText(double value, int digits = 4);

/// With exactly `decimals` decimals, so that a changing value keeps its width.
std::string fixedText(double value, int decimals);

/// Four or five digits for a live readout: 1.262, −13.50, 0.004213, 2.15e9.
std::string readoutText(double value);

/// The shortest text that reads back as `value` exactly: 0.025, 1/60.
std::string exactText(double value);

/// "2.5 m", or "30°", which takes no space.
std::string withUnit(const std::string& number, std::string_view unit);

/// "Position (m)".
std::string titled(const std::string& label, std::string_view unit);

} // namespace timestep
