#pragma once

#include "engine/integrate/state.h"
#include "workbench/lesson/parameters.h"

#include <memory>
#include <set>

namespace timestep::force_law {

/// The names that a formula may use besides x, v and t. Each is a parameter.
const std::vector<std::string>& constantNames();

/// A typed acceleration.
struct Formula {
    /// Refuses a mistake.
    explicit Formula(const std::string& typed);

    std::string translated;
    std::set<std::string> uses;
};

/// A formula with values for its constants, as a system for the integrators.
class Law {
public:
    explicit Law(const Parameters& p);

    double at(double x, double v, double t) const;
    void acceleration(const Vector<1>& x, const Vector<1>& v, double t, Vector<1>& a) const
    {
        a[0] = at(x[0], v[0], t);
    }
    bool dependsOnVelocity() const { return dependsOnVelocity_; }
    bool isConservative() const { return isConservative_; }

    /// −∫ a dx, for a mass of 1 kg.
    double workAgainst(double from, double to) const;

private:
    std::shared_ptr<const Formula> formula_;
    std::vector<double> constants_;
    bool dependsOnVelocity_;
    bool isConservative_;
};

} // namespace timestep::force_law
