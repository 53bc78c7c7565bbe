#pragma once

#include "workbench/equations/typed_law.h"

namespace timestep::force_law {

/// The names that a formula may use besides x, v and t. Each is a parameter.
const std::vector<std::string>& constantNames();

/// A typed acceleration, as a model of one variable.
struct Formula {
    std::shared_ptr<const Dynamics> dynamics;
    bool isConservative;

    /// Refuses a mistake.
    static Formula of(const std::string& typed);
    bool uses(const std::string& name) const;
};

double accelerationAt(const TypedLaw& law, double x, double v, double t);

/// −∫ a dx, for a mass of 1 kg.
double workAgainst(const TypedLaw& law, double from, double to);

} // namespace timestep::force_law
