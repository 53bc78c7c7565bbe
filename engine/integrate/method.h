#pragma once

#include <memory>

namespace timestep {

struct Rule;

struct Method {
    enum Kind {
        ExplicitEuler,
        SemiImplicitEuler,
        ImplicitEuler,
        Midpoint,
        Verlet,
        Rk4,
        ImplicitMidpoint,
        Adaptive,
        Custom,
        Reference, ///< `Adaptive` at its tightest, for an exact solution that has no closed form
    };

    Method(Kind which = ExplicitEuler, std::shared_ptr<const Rule> typed = {})
        : kind(which), rule(std::move(typed))
    {
    }

    Kind kind;
    std::shared_ptr<const Rule> rule; ///< for `Custom`
};

} // namespace timestep
