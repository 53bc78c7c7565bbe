#include "workbench/text/units.h"

#include "engine/math/vec2.h"
#include "workbench/text/text.h"

#include <array>
#include <charconv>
#include <map>

namespace timestep {

namespace {

struct Unit {
    double size = 1;
    std::array<int, 4> powers{}; ///< of length, time, mass and angle
};

std::optional<Unit> simpleUnit(const std::string& name)
{
    static const std::map<std::string, Unit> known = [] {
        const std::vector<std::pair<const char*, Unit>> spellings{
            {"m meter meters metre metres м", {1, {1}}},
            {"cm см", {1e-2, {1}}},
            {"mm мм", {1e-3, {1}}},
            {"dm", {0.1, {1}}},
            {"km", {1e3, {1}}},
            {"µm μm um", {1e-6, {1}}},
            {"in inch inches", {0.0254, {1}}},
            {"ft feet foot", {0.3048, {1}}},
            {"s sec secs sek second seconds с", {1, {0, 1}}},
            {"ms msec millis millisecond milliseconds мс", {1e-3, {0, 1}}},
            {"µs μs us micros microseconds", {1e-6, {0, 1}}},
            {"ns", {1e-9, {0, 1}}},
            {"min mins minute minutes", {60, {0, 1}}},
            {"h hr hour hours", {3600, {0, 1}}},
            {"day days", {86400, {0, 1}}},
            {"kg", {1, {0, 0, 1}}},
            {"g", {1e-3, {0, 0, 1}}},
            {"rad radian radians", {1, {0, 0, 0, 1}}},
            {"mrad", {1e-3, {0, 0, 0, 1}}},
            {"° º deg degs degree degrees", {degree, {0, 0, 0, 1}}},
            {"rev", {2 * pi, {0, 0, 0, 1}}},
            {"rpm", {pi / 30, {0, -1, 0, 1}}},
            {"dps", {degree, {0, -1, 0, 1}}},
            {"mps", {1, {1, -1}}},
            {"kph kmh", {1 / 3.6, {1, -1}}},
            {"mph", {0.44704, {1, -1}}},
            {"N", {1, {1, -2, 1}}},
            {"mN", {1e-3, {1, -2, 1}}},
            {"kN", {1e3, {1, -2, 1}}},
            {"J", {1, {2, -2, 1}}},
            {"mJ", {1e-3, {2, -2, 1}}},
            {"kJ", {1e3, {2, -2, 1}}},
            {"Pa", {1, {-1, -2, 1}}},
            {"Hz", {1, {0, -1}}},
            {"W", {1, {2, -3, 1}}}};
        std::map<std::string, Unit> all;
        for (const auto& [names, unit] : spellings) {
            for (const std::string& one : split(names, ' ')) {
                all[one] = unit;
            }
        }
        return all;
    }();
    // A heading may be all in capitals. But Mm is not mm, and G is not a gram.
    const bool isShouted =
        name != "G" && name.find_first_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
    const auto found =
        known.find(!known.contains(name) && (name.size() > 2 || isShouted) ? lowerCase(name) : name);
    return found == known.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Unit> unitOf(std::string_view typed)
{
    std::string text(trimmed(typed));
    if (text.empty() || text.size() > 30) {
        return std::nullopt;
    }
    for (const auto& [from, to] : {std::pair{"·", " "},
                                   {"*", " "},
                                   {"⁻", "-"},
                                   {"−", "-"},
                                   {"¹", "1"},
                                   {"²", "2"},
                                   {"³", "3"},
                                   {"^", ""},
                                   {"/", " / "}}) {
        text = replaced(text, from, to);
    }
    Unit whole;
    int sign = 1;
    for (const std::string& part : split(text, ' ')) {
        sign = part == "/" ? -1 : sign;
        if (part.empty() || part == "/") {
            continue;
        }
        const std::size_t digits = std::min(part.find_first_of("-123"), part.size());
        const std::optional<Unit> unit = simpleUnit(part.substr(0, digits));
        int power = 1;
        const char* end = part.data() + part.size();
        if (!unit || (digits < part.size() && std::from_chars(part.data() + digits, end, power).ptr != end) ||
            std::abs(power) > 3) {
            return std::nullopt;
        }
        for (int i = 0; i < std::abs(power); ++i) {
            whole.size = sign * power > 0 ? whole.size * unit->size : whole.size / unit->size;
        }
        for (std::size_t i = 0; i < whole.powers.size(); ++i) {
            whole.powers[i] += sign * power * unit->powers[i];
        }
    }
    return whole.powers == Unit().powers ? std::nullopt : std::optional(whole);
}

} // namespace

bool isUnit(std::string_view text)
{
    return unitOf(text).has_value();
}

std::optional<double> conversion(std::string_view from, std::string_view to)
{
    if (trimmed(from) == trimmed(to)) {
        return 1;
    }
    const std::optional<Unit> given = unitOf(from);
    const std::optional<Unit> wanted = to.empty() && given ? Unit{1, given->powers} : unitOf(to);
    return given && wanted && given->powers == wanted->powers ? std::optional(given->size / wanted->size)
                                                              : std::nullopt;
}

} // namespace timestep
