#pragma once

// The methods that use slopes at a state not yet known, and so must solve for it. Each returns false,
// leaving `s` as it was, if the equation has no solution that Newton's method can find.

#include "engine/integrate/newton.h"

namespace timestep {

/// The slopes at the end of the step: vₙ₊₁ = vₙ + a(xₙ₊₁, vₙ₊₁, t + dt)·dt, xₙ₊₁ = xₙ + vₙ₊₁·dt. First order;
/// on a spring it is stable at any step, and drains energy.
template <class System, int N>
bool implicitEuler(const System& system, State<N>& s, double dt, Scratch<N>& w)
{
    if (!ImplicitEquation(system, s, dt, w).solve(w.v)) {
        return false;
    }
    s.v = w.v;
    s.x += s.v * dt;
    return true;
}

/// The slopes at the mean of the old and new states, which is half an implicit Euler step away. Second
/// order; on a spring it keeps energy exactly, at any step.
template <class System, int N>
bool implicitMidpoint(const System& system, State<N>& s, double dt, Scratch<N>& w)
{
    if (!ImplicitEquation(system, s, dt / 2, w).solve(w.v)) {
        return false;
    }
    s.x += w.v * dt;
    s.v = 2 * w.v - s.v;
    return true;
}

} // namespace timestep
