#include "workbench/text/read_number.h"

#include "workbench/text/text.h"

#include <algorithm>
#include <cmath>
#include <fast_float/fast_float.h>

namespace timestep {
namespace {

[[noreturn]] void refuseAsNoNumber(std::string_view typed)
{
    throw Refusal(tr("{} is not a number", quote(typed)));
}

/// Whether `digits` is a whole number with `mark` between its thousands, such as 12,345,678.
bool isGrouped(std::string_view digits, char mark)
{
    const std::vector<std::string> groups = split(digits, mark);
    return groups.size() > 1 && !groups[0].empty() && groups[0].size() <= 3 && groups[0][0] != '0' &&
           std::ranges::all_of(digits, [&](char c) { return c == mark || (c >= '0' && c <= '9'); }) &&
           std::all_of(groups.begin() + 1, groups.end(), [](const auto& group) { return group.size() == 3; });
}

/// Unsigned digits without their thousands marks, and with a point for the decimal mark.
std::string withPlainMarks(const std::string& digits, std::string_view typed)
{
    const std::size_t lastMark = digits.find_last_of(".,");
    const bool isDecimal = lastMark != std::string::npos && std::ranges::count(digits, digits[lastMark]) == 1;
    std::string whole = isDecimal ? digits.substr(0, lastMark) : digits;
    if (isDecimal && isGrouped(digits, ',')) {
        throw Refusal(tr("{} is ambiguous, as its comma could mark decimals or thousands: write {} or {}",
                         quote(typed), replaced(digits, ",", "."), replaced(digits, ",", "")));
    }
    for (const char mark : {',', '.', ' ', '\''}) {
        if (isGrouped(whole, mark)) {
            std::erase(whole, mark);
        }
    }
    return isDecimal ? whole + '.' + digits.substr(lastMark + 1) : whole;
}

double readDecimal(std::string_view text, std::string_view typed)
{
    text = trimmed(text);
    const bool negative = text.starts_with('-');
    text = trimmed(text.substr(negative || text.starts_with('+') ? 1 : 0));
    const std::string plain = withPlainMarks(std::string(text), typed);
    if (plain.find_first_of("0123456789.") != 0) { // from_chars would take "nan", "inf" and a second sign
        refuseAsNoNumber(typed);
    }
    double value = 0;
    const auto [end, error] = readDouble(plain, value);
    if (error == std::errc::result_out_of_range) {
        throw Refusal(tr("{} is too large or too small for a computer's numbers", quote(typed)));
    }
    if (error != std::errc() || end != plain.data() + plain.size()) {
        refuseAsNoNumber(typed);
    }
    return negative ? 0 - value : value;
}

} // namespace

double readNumber(std::string_view text, std::string_view unit)
{
    constexpr std::size_t longest = 400;
    std::string_view bare = trimmed(text);
    if (bare.empty()) {
        throw Refusal(tr("a number is needed"));
    }
    if (bare.size() > longest) {
        refuseAsNoNumber(text);
    }
    bare.remove_suffix(bare.ends_with(unit) ? unit.size() : 0);

    std::string plain(bare);
    for (const char* minus : {"−", "–"}) {
        plain = replaced(plain, minus, "-");
    }
    for (const char* space : {"\u00A0", "\u202F", "\u2009"}) {
        plain = replaced(plain, space, " ");
    }
    const std::vector<std::string> parts = split(plain, '/');
    if (parts.size() > 2) {
        refuseAsNoNumber(text);
    }
    const double value = readDecimal(parts[0], text) / (parts.size() == 2 ? readDecimal(parts[1], text) : 1);
    if (!std::isfinite(value)) {
        throw Refusal(tr("{} divides by zero, or by too little", quote(text)));
    }
    return value;
}

std::from_chars_result readDouble(std::string_view text, double& value)
{
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    // Before its version 4, fast_float gives infinity or zero for a number that is out of range, and no
    // error.
    const std::string_view digits =
        text.substr(0, std::min<std::size_t>(end - text.data(), text.find_first_of("eE")));
    const bool isLost =
        digits.find_first_of("123456789") != std::string_view::npos && (value == 0 || std::isinf(value));
    return {end, isLost ? std::errc::result_out_of_range : error};
}

} // namespace timestep
