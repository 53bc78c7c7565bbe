#pragma once

#include "engine/math/interval.h"

#include <cmath>
#include <initializer_list>
#include <vector>

namespace timestep {

/// digits × 10^exponent, as the double that typing it gives: 3 × 0.1 would not be 0.3.
inline double decimal(double digits, int exponent)
{
    const double power = portable::pow(10.0, std::abs(exponent));
    return exponent < 0 ? digits / power : digits * power;
}

inline int decimalExponent(double value)
{
    return static_cast<int>(std::floor(portable::log10(std::abs(value))));
}

/// The least of `leads` × a power of ten that is at least `value`, which is positive.
inline double roundUp(double value, std::initializer_list<double> leads = {1, 2, 5})
{
    const int exponent = decimalExponent(value);
    for (const double lead : leads) {
        if (decimal(lead, exponent) >= value * (1 - 1e-9)) {
            return decimal(lead, exponent);
        }
    }
    return decimal(1, exponent + 1);
}

/// The multiple of the round number `step` that is nearest to `value`.
inline double roundTo(double value, double step)
{
    const int exponent = decimalExponent(step) - 1;
    return decimal(std::round(value / step) * std::round(decimal(step, -exponent)), exponent) + 0.0;
}

/// The multiples of the round number `step` that lie in `range`; never more than a screen could show.
inline std::vector<double> multiplesWithin(Interval range, double step)
{
    std::vector<double> values;
    const double first = std::ceil(range.low / step - 1e-6);
    for (int i = 0; i < 200 && first + i <= range.high / step + 1e-6; ++i) {
        values.push_back(roundTo((first + i) * step, step));
    }
    return values;
}

} // namespace timestep
