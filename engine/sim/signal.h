#pragma once

#include <string>

namespace timestep {

struct SignalSpec {
    std::string key;
    std::string label;
    std::string unit;
    std::string exact; ///< the key of the signal that is this one's exact solution, if any
    std::string slope; ///< what its slope against time is called here, if anything
    std::string area;

    // For a signal of one rigid body:
    int body = -1;
    int field = 0;

    bool operator==(const SignalSpec&) const = default;
};

} // namespace timestep
