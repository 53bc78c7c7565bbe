// One spring under three integrators. Explicit Euler gains energy, semi-implicit Euler keeps it, and implicit
// Euler drains it.

#include "engine/integrate/integrate.h"

#include <cstdio>

using namespace timestep;

/// A force law is any type with this one function. Here it is m·a = −k·x, with m = 1 kg.
struct Oscillator {
    double stiffness = 4;

    void acceleration(const Vector<1>& x, const Vector<1>& /*v*/, double /*t*/, Vector<1>& a) const
    {
        a = -stiffness * x;
    }

    double energy(const State<1>& state) const
    {
        return (stiffness * square(state.x[0]) + square(state.v[0])) / 2;
    }
};

int main()
{
    const Oscillator spring;
    for (const auto& [name, method] : {std::pair{"explicit", Method::ExplicitEuler},
                                       {"semi-implicit", Method::SemiImplicitEuler},
                                       {"implicit", Method::ImplicitEuler}}) {
        State<1> state{Vector<1>(1.0), Vector<1>(0.0)};
        for (int step = 0; step < 400; ++step) {
            integrate(method, spring, state, 0.025);
        }
        std::printf("%s: 2 J has become %.1f J\n", name, spring.energy(state));
    }
}
