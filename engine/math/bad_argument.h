#pragma once

#include <cmath>
#include <stdexcept>
#include <string>

namespace timestep {

/// What the engine throws when it is given something that it cannot use. Nothing has then been changed.
/// `what()` is for the programmer; a program that shows people a message words it from `fault`.
class BadArgument : public std::invalid_argument {
public:
    enum class Fault {
        OutOfRange, ///< a number is not finite, or has the wrong sign
        NotConvex,  ///< a polygon has a dent, or no area
        UnknownId,  ///< it has been removed, or was never added
        SameEnds,   ///< both ends of a joint or link are on one thing
    };

    BadArgument(Fault cause, const std::string& message) : std::invalid_argument(message), fault(cause) {}

    Fault fault;
};

inline bool isPositive(double value)
{
    return value > 0 && std::isfinite(value);
}

inline bool isNonNegative(double value)
{
    return value >= 0 && std::isfinite(value);
}

inline void require(bool holds, const char* message,
                    BadArgument::Fault fault = BadArgument::Fault::OutOfRange)
{
    if (!holds) {
        throw BadArgument(fault, message);
    }
}

} // namespace timestep
