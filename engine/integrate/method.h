#pragma once

namespace timestep {

enum class Method {
    ExplicitEuler,
    SemiImplicitEuler,
    ImplicitEuler,
    Midpoint,
    Verlet,
    Rk4,
    ImplicitMidpoint
};

} // namespace timestep
