#include "ui/graph/axis.h"

#include "workbench/text/round.h"
#include "workbench/text/write_number.h"

namespace timestep {
namespace {

/// What the axis must cover for `data` to be read rightly.
Interval worthShowing(Interval data)
{
    if (data.magnitude() < 1e-12) {
        return {-1, 1};
    }
    // Rounding that strays past zero must not cost a whole division.
    for (double* end : {&data.low, &data.high}) {
        *end = std::abs(*end) < 1e-9 * data.size() ? 0 : *end;
    }
    // A conserved quantity is a flat line, not its rounding noise magnified.
    if (data.size() < 1e-9 * data.magnitude()) {
        data.include(1.5 * data.middle());
    }
    // Zero is in sight, unless that would hide a small change in a large value.
    if (data.size() > 0.02 * data.magnitude()) {
        data.include(0);
    }
    return data;
}

Interval outwards(Interval data, double step)
{
    return {roundTo(std::floor(data.low / step + 1e-6) * step, step),
            roundTo(std::ceil(data.high / step - 1e-6) * step, step)};
}

/// The round step that wastes least room.
double bestStep(Interval data, int divisions)
{
    double best = 0;
    double step = roundUp(data.size() / divisions, {1, 1.5, 2, 3, 4, 5});
    for (int tries = 0; tries < 9; ++tries, step = roundUp(step * 1.01, {1, 1.5, 2, 3, 4, 5})) {
        const double size = outwards(data, step).size();
        const int most = step == roundUp(step) ? divisions : 2; // 1.5, 3, 4.5 would not read as round
        if (size / step < most + 0.5 && (best == 0 || size < 0.999 * outwards(data, best).size())) {
            best = step;
        }
    }
    return best > 0 ? best : step;
}

void addTicks(Axis& axis, double step, std::string_view unit)
{
    const int digits = std::max(4, decimalExponent(axis.range.magnitude()) - decimalExponent(step) + 2);
    for (const double value : multiplesWithin(axis.range, step)) {
        axis.ticks.push_back({axis.fraction(value), withUnit(numberText(value, digits), unit)});
    }
}

bool stillSuits(const Axis& previous, Interval data, bool log)
{
    return previous.log == log && previous.range.contains(data) && data.size() > 0.3 * previous.range.size();
}

} // namespace

Axis linearAxis(Interval data, const Axis& previous, int divisions)
{
    data = worthShowing(data);
    if (stillSuits(previous, data, false)) {
        data = previous.range;
    } else if (!previous.log && !previous.range.empty()) { // an end that has been outgrown will be again
        const double room = 0.25 * data.size();
        data = {data.low - (data.low < previous.range.low && data.low != 0 ? room : 0),
                data.high + (data.high > previous.range.high && data.high != 0 ? room : 0)};
    }
    const double step = bestStep(data, divisions);
    Axis axis{.range = outwards(data, step)};
    addTicks(axis, step, {});
    return axis;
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

Axis timeAxis(Interval window, int divisions)
{
    Axis axis{.range = window};
    addTicks(axis, roundUp(window.size() / divisions), "s");
    return axis;
}

} // namespace timestep
