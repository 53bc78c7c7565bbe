#pragma once

#include "engine/integrate/adaptive.h"
#include "engine/integrate/explicit.h"
#include "engine/integrate/implicit.h"
#include "engine/integrate/method.h"
#include "engine/math/wide.h"

namespace timestep {

/// One step of `method`, which leaves `s` at time s.t + h. False if it could not be solved.
template <class System, int N>
bool integrate(Method method, const System& system, State<N>& s, double h, Scratch<N>& w)
{
    const auto run = [](const auto& step) {
        if constexpr (N == anySize) {
            withWidestVectors(step);
        } else {
            step();
        }
    };

    w.resize(s.x.size());
    s.aIsCurrent = s.aIsCurrent && method == Method::Verlet;
    bool solved = true;
    switch (method) {
    case Method::ExplicitEuler:
        run([&] { explicitEuler(system, s, h, w); });
        break;
    case Method::SemiImplicitEuler:
        run([&] { semiImplicitEuler(system, s, h, w); });
        break;
    case Method::Midpoint:
        run([&] { midpoint(system, s, h, w); });
        break;
    case Method::Verlet:
        run([&] { verlet(system, s, h, w); });
        break;
    case Method::Rk4:
        run([&] { rungeKutta4(system, s, h, w); });
        break;
    case Method::ImplicitEuler:
        solved = implicitEuler(system, s, h, w);
        break;
    case Method::ImplicitMidpoint:
        solved = implicitMidpoint(system, s, h, w);
        break;
    case Method::Adaptive:
        solved = adaptive(system, s, h, w);
        break;
    case Method::Reference:
        solved = adaptive(system, s, h, w, referenceTolerance);
        break;
    }
    s.t += h;
    return solved;
}

/// The same, with the thread's own working space, which a snapshot of the state need not copy.
template <class System, int N>
bool integrate(Method method, const System& system, State<N>& s, double h)
{
    thread_local Scratch<N> scratch;
    return integrate(method, system, s, h, scratch);
}

} // namespace timestep
