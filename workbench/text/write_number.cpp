#include "workbench/text/write_number.h"

#include "engine/math/elementary.h"
#include "workbench/text/round.h"
#include "workbench/text/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace timestep {
namespace {

std::string typeset(std::string text)
{
    if (text.find_first_not_of("-0.") == std::string::npos) {
        std::erase(text, '-');
    }
    text = replaced(replaced(replaced(text, "e+0", "e"), "e+", "e"), "e-0", "e-");
    return replaced(text, "-", "−");
}

} // namespace

std::string numberText(double value, int digits)
{
    const double size = std::abs(value);
    if (size >= portable::pow(10.0, digits) - 0.5 && size < 1e6) { // 12000 reads better than 1.2e4
        return fixedText(value, 0);
    }
    return typeset(fmt::format("{:.{}g}", value, digits));
}

std::string fixedText(double value, int decimals)
{
    return typeset(fmt::format("{:.{}f}", value, decimals));
}

std::string readoutText(double value)
{
    const double size = std::abs(value);
    if (size < 1e-14) { // rounding noise
        return fixedText(0, 3);
    }
    if (size < 1e-3 || size >= 1e6) {
        return typeset(fmt::format("{:.2e}", value));
    }
    const int exponent = decimalExponent(size);
    return fixedText(value, exponent < 0 ? 2 - exponent : std::max(0, 3 - exponent));
}

std::string exactText(double value)
{
    const std::string digits = fmt::format("{}", value);
    const double denominator = std::round(1 / value);
    if (digits.size() > 8 && denominator >= 2 && denominator < 1e6 && 1 / denominator == value) {
        return fmt::format("1/{}", denominator);
    }
    return typeset(digits);
}

std::string withUnit(const std::string& number, std::string_view unit)
{
    return fmt::format("{}{}{}", number, unit.empty() || unit == "°" ? "" : " ", unit);
}

std::string titled(const std::string& label, std::string_view unit)
{
    return unit.empty() ? label : fmt::format("{} ({})", label, unit);
}

} // namespace timestep
