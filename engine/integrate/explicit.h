#pragma once

// The methods that need only the present state. Each takes `s` through one step of length h.

#include "engine/integrate/state.h"

namespace timestep {

/// Position and velocity both move on their old slopes. First order; on a spring it gains energy.
template <class System, int N>
void explicitEuler(const System& system, State<N>& s, double h, Scratch<N>& w)
{
    system.acceleration(s.x, s.v, s.t, w.a);
    s.x += s.v * h;
    s.v += w.a * h;
}

/// Velocity first, then position with the new velocity. First order and symplectic: on a spring with
/// ω·h < 2, energy wobbles but never drifts.
template <class System, int N>
void semiImplicitEuler(const System& system, State<N>& s, double h, Scratch<N>& w)
{
    system.acceleration(s.x, s.v, s.t, w.a);
    s.v += w.a * h;
    s.x += s.v * h;
}

/// Half an Euler step finds the slopes at the middle, and they take the whole step. Second order.
template <class System, int N>
void midpoint(const System& system, State<N>& s, double h, Scratch<N>& w)
{
    system.acceleration(s.x, s.v, s.t, w.a);
    w.x = s.x + s.v * (h / 2);
    w.v = s.v + w.a * (h / 2);
    system.acceleration(w.x, w.v, s.t + h / 2, w.a);
    s.x += w.v * h;
    s.v += w.a * h;
}

/// Velocity Verlet: x' = x + v·h + ½a·h², v' = v + ½(a + a')·h. Second order and symplectic. Where the
/// force ignores velocity, a' is the next step's a, so a step costs one evaluation.
template <class System, int N>
void verlet(const System& system, State<N>& s, double h, Scratch<N>& w)
{
    if (!s.aIsCurrent) {
        system.acceleration(s.x, s.v, s.t, s.a);
    }
    s.x = s.x + s.v * h + s.a * (h * h / 2);
    if (system.dependsOnVelocity()) {
        w.v = s.v + s.a * h;
    }
    s.v += s.a * (h / 2);
    system.acceleration(s.x, w.v, s.t + h, s.a);
    s.v += s.a * (h / 2);
    s.aIsCurrent = !system.dependsOnVelocity();
}

/// Classical Runge-Kutta: the slopes at the start, twice at the middle and at the end, each found by
/// following the one before, and weighted 1 : 2 : 2 : 1. Fourth order. The trial velocities are substituted
/// into the positions, so a force that ignores velocity never needs them:
///
///     x' = x + v·h + (a₁ + a₂ + a₃)·h²/6        v' = v + (a₁ + 2a₂ + 2a₃ + a₄)·h/6
template <class System, int N>
void rungeKutta4(const System& system, State<N>& s, double h, Scratch<N>& w)
{
    // The acceleration at w.x, `ahead` into the step, with the velocity that `slope` gives by then.
    const auto trial = [&](double ahead, const Vector<N>& slope, Vector<N>& a) {
        if (system.dependsOnVelocity()) {
            w.v = s.v + slope * ahead;
        }
        system.acceleration(w.x, w.v, s.t + ahead, a);
    };
    system.acceleration(s.x, s.v, s.t, w.a);
    w.x = s.x + s.v * (h / 2);
    trial(h / 2, w.a, w.a2);
    w.x += w.a * (h * h / 4);
    trial(h / 2, w.a2, w.a3);
    w.x = s.x + s.v * h + w.a2 * (h * h / 2);
    trial(h, w.a3, w.a4);

    s.x += s.v * h + (w.a + w.a2 + w.a3) * (h * h / 6);
    s.v += (w.a + 2 * w.a2 + 2 * w.a3 + w.a4) * (h / 6);
}

} // namespace timestep
