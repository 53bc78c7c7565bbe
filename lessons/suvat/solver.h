#pragma once

// The equations of constant acceleration, solved for whichever two of the five are not given.

#include <string>
#include <vector>

namespace timestep::suvat {

constexpr std::string_view letters = "suvat";

struct Values {
    double s = 0, u = 0, v = 0, a = 0, t = 0;

    double& operator[](char letter);
    double operator[](char letter) const { return Values(*this)[letter]; }
};

struct Answer {
    std::vector<Values> solutions; ///< with t ≥ 0, earliest first
    std::string objection;         ///< why there are none, or endlessly many
};

/// `given` is three of `letters`, in that order.
Answer solve(const std::string& given, Values known);

/// How one unknown is found.
struct Working {
    std::string equation; ///< "v = u + a·t"
    std::string steps;    ///< "t = (v − u)/a = (11 − 3)/2 = 4 s"
};

std::vector<Working> working(const std::string& given, const Values& solution);

std::string_view unitOf(char letter);

} // namespace timestep::suvat
