#include "ui/graph/axis.h"

#include "workbench/text/round.h"
#include "workbench/text/write_number.h"

namespace timestep {
namespace {

/// What the axis must cover for `data` to be read rightly.
Interval worthShowing(Interval data, double leastSpan)
{
    if (data.magnitude() < 1e-12) {
        return {-1, 1};
    }
    if (data.magnitude() < leastSpan) {
        return {-leastSpan, leastSpan};
    }
    // Rounding that strays past zero is zero.
    for (double* end : {&data.low, &data.high}) {
        *end = std::abs(*end) < 1e-9 * data.size() ? 0 : *end;
    }
    // A conserved quantity is a flat line, not its rounding noise magnified.
    if (data.size() < (leastSpan > 0 ? 1e-5 : 1e-9) * data.magnitude()) {
        data.include(1.5 * data.middle());
        data.include(0);
    }
    // Zero is in sight, if that costs little room.
    if (data.size() > 0.7 * data.magnitude()) {
        data.include(0);
    }
    return data;
}

bool stillSuits(const Axis& previous, Interval data, bool log)
{
    return previous.log == log && previous.range.contains(data) &&
           data.size() > (log ? 0.3 : 0.6) * previous.range.size();
}

} // namespace

Axis axisOver(Interval range, int divisions, std::string_view unit)
{
    double step = roundUp(range.size() / divisions);
    while (multiplesWithin(range, step).size() < 2) { // one number is no scale
        step = roundUp(step / 2.6);
    }
    Axis axis{.range = range};
    const int digits = std::max(4, decimalExponent(range.magnitude()) - decimalExponent(step) + 2);
    for (const double value : multiplesWithin(range, step)) {
        axis.ticks.push_back({axis.fraction(value), withUnit(numberText(value, digits), unit)});
    }
    return axis;
}

Axis linearAxis(Interval data, const Axis& previous, int divisions, double leastSpan)
{
    data = worthShowing(data, leastSpan);
    if (stillSuits(previous, data, false)) {
        return axisOver(previous.range, divisions);
    }
    // An end that has been outgrown will be again.
    const bool hasGrown = !previous.log && !previous.range.empty();
    const bool below = hasGrown && data.low < previous.range.low && data.low != 0;
    const bool above = hasGrown && data.high > previous.range.high && data.high != 0;
    const double spare = below && above ? 0.25 : 0.4;
    return axisOver(
        {data.low - (below ? spare : 0.05) * data.size(), data.high + (above ? spare : 0.05) * data.size()},
        divisions);
}

Axis logAxis(Interval sizes, const Axis& previous, int divisions)
{
    Interval powers{-1, 1};
    if (!sizes.empty()) {
        powers = {std::floor(std::log10(sizes.low) - 0.01), std::ceil(std::log10(sizes.high) + 0.01)};
    }
    powers = stillSuits(previous, powers, true) ? previous.range : powers;
    double step = std::ceil(powers.size() / divisions);
    const auto rounded = [&] {
        return Interval{std::floor(powers.low / step) * step, std::ceil(powers.high / step) * step};
    };
    while (rounded().size() > step * divisions) {
        ++step;
    }
    Axis axis{.range = rounded(), .log = true};
    for (auto power = static_cast<int>(axis.range.low); power <= axis.range.high;
         power += static_cast<int>(step)) {
        axis.ticks.push_back({(power - axis.range.low) / axis.range.size(), numberText(decimal(1, power))});
    }
    return axis;
}

} // namespace timestep
