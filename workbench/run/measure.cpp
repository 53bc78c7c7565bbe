#include "workbench/run/measure.h"

#include "workbench/text/text.h"

namespace timestep {
namespace {

/// The power of each symbol in a unit such as "kg·m²/s", in the order that they come.
using Powers = std::vector<std::pair<std::string, int>>;

constexpr std::array<std::string_view, 5> superscripts{"", "", "²", "³", "⁴"};

void multiply(Powers& powers, const std::string& unit, int sign)
{
    for (const std::string& side : split(unit, '/')) {
        for (std::string symbol : split(replaced(side, "·", "*"), '*')) {
            int power = 1;
            for (int p = 2; p < std::ssize(superscripts); ++p) {
                power = symbol.ends_with(superscripts[p]) ? p : power;
                symbol = replaced(symbol, superscripts[p], "");
            }
            const auto known = std::ranges::find(powers, symbol, &Powers::value_type::first);
            (known == powers.end() ? powers.emplace_back(symbol, 0) : *known).second += sign * power;
        }
        sign = -sign;
    }
}

std::string combinedUnit(const std::string& y, const std::string& x, int sign)
{
    Powers powers;
    multiply(powers, y, 1);
    multiply(powers, x, sign);
    std::vector<std::string> above;
    std::vector<std::string> below;
    for (const auto& [symbol, power] : powers) {
        if (power != 0 && !symbol.empty()) {
            (power > 0 ? above : below)
                .push_back(fmt::format("{}{}", symbol, superscripts.at(std::abs(power))));
        }
    }
    if (below.empty()) {
        return joined(above, "·");
    }
    const std::string divisor = below.size() > 1 ? fmt::format("({})", joined(below, "·")) : below[0];
    return fmt::format("{}/{}", above.empty() ? "1" : joined(above, "·"), divisor);
}

} // namespace

std::optional<Measure> measure(const Track& track, std::optional<std::size_t> x, std::size_t y,
                               Interval times)
{
    times.high = std::min(times.high, track.cursor().time());
    if (times.high <= times.low) {
        return std::nullopt;
    }
    const History& history = track.history();
    const auto pointAt = [&](Step step) {
        return Vec2{x ? history.value(*x, step) : track.rowTime(step), history.value(y, step)};
    };
    const auto between = [&](double t) {
        const Step step = std::min(stepAtOrBefore(t, track.dt()), track.lastStep() - 1);
        const double part = (t - track.rowTime(step)) / (track.rowTime(step + 1) - track.rowTime(step));
        return pointAt(step) + (pointAt(step + 1) - pointAt(step)) * part;
    };

    const Step first = stepAtOrBefore(times.low, track.dt()) + 1;
    Measure result{between(times.low), between(times.high), 0, history.resolution(first - 1) > 1};
    Vec2 last = result.from;
    const auto addTrapezium = [&](Vec2 next) {
        result.area += (last.y + next.y) / 2 * (next.x - last.x);
        last = next;
    };
    for (Step step = first; step <= track.lastStep() && track.rowTime(step) < times.high;
         step += history.resolution(step) - step % history.resolution(step)) {
        addTrapezium(pointAt(step));
    }
    addTrapezium(result.to);
    return result;
}

std::string slopeUnit(const std::string& y, const std::string& x)
{
    return combinedUnit(y, x, -1);
}

std::string areaUnit(const std::string& y, const std::string& x)
{
    return combinedUnit(y, x, 1);
}

} // namespace timestep
