#pragma once

namespace timestep {

enum class Method {
    ExplicitEuler,
    SemiImplicitEuler,
    ImplicitEuler,
    Midpoint,
    Verlet,
    Rk4,
    ImplicitMidpoint,
    Adaptive,
    Reference, ///< `Adaptive` at its tightest, for an exact solution that has no closed form

};

} // namespace timestep
