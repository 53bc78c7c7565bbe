#pragma once

// The methods that need only the present state. Each takes `s` through one step of length dt.

#include "engine/integrate/state.h"

namespace timestep {

/// Position and velocity both move on their old slopes. First order; on a spring it gains energy.
template <class System, int N>
void explicitEuler(const System& system, State<N>& s, double dt, Scratch<N>& w)
{
    system.acceleration(s.x, s.v, s.t, w.a);
    s.x += s.v * dt;
    s.v += w.a * dt;
}

/// Velocity first, then position with the new velocity. First order and symplectic: on a spring with
/// ω·dt < 2, energy wobbles but never drifts.
template <class System, int N>
void semiImplicitEuler(const System& system, State<N>& s, double dt, Scratch<N>& w)
{
    system.acceleration(s.x, s.v, s.t, w.a);
    s.v += w.a * dt;
    s.x += s.v * dt;
}

/// Half an Euler step finds the slopes at the middle, and they take the whole step. Second order.
template <class System, int N>
void midpoint(const System& system, State<N>& s, double dt, Scratch<N>& w)
{
    system.acceleration(s.x, s.v, s.t, w.a);
    w.x = s.x + s.v * (dt / 2);
    w.v = s.v + w.a * (dt / 2);
    system.acceleration(w.x, w.v, s.t + dt / 2, w.a);
    s.x += w.v * dt;
    s.v += w.a * dt;
}

/// Velocity Verlet: xₙ₊₁ = xₙ + vₙ·dt + ½aₙ·dt², vₙ₊₁ = vₙ + ½(aₙ + aₙ₊₁)·dt. Second order and symplectic.
/// Where the force ignores velocity, aₙ₊₁ is the next step's a, so a step costs one evaluation.
template <class System, int N>
void verlet(const System& system, State<N>& s, double dt, Scratch<N>& w)
{
    if (!s.aIsCurrent) {
        system.acceleration(s.x, s.v, s.t, s.a);
    }
    s.x = s.x + s.v * dt + s.a * (dt * dt / 2);
    if (system.dependsOnVelocity()) {
        w.v = s.v + s.a * dt;
    }
    s.v += s.a * (dt / 2);
    system.acceleration(s.x, w.v, s.t + dt, s.a);
    s.v += s.a * (dt / 2);
    s.aIsCurrent = !system.dependsOnVelocity();
}

/// Classical Runge-Kutta: the slopes at the start, twice at the middle and at the end, each found by
/// following the one before, and weighted 1 : 2 : 2 : 1. Fourth order. The trial velocities are substituted
/// into the positions, so a force that ignores velocity never needs them:
///
///     xₙ₊₁ = xₙ + vₙ·dt + (a₁ + a₂ + a₃)·dt²/6        vₙ₊₁ = vₙ + (a₁ + 2a₂ + 2a₃ + a₄)·dt/6
template <class System, int N>
void rungeKutta4(const System& system, State<N>& s, double dt, Scratch<N>& w)
{
    // The acceleration at w.x, `ahead` into the step, with the velocity that `slope` gives by then.
    const auto trial = [&](double ahead, const Vector<N>& slope, Vector<N>& a) {
        if (system.dependsOnVelocity()) {
            w.v = s.v + slope * ahead;
        }
        system.acceleration(w.x, w.v, s.t + ahead, a);
    };
    system.acceleration(s.x, s.v, s.t, w.a);
    w.x = s.x + s.v * (dt / 2);
    trial(dt / 2, w.a, w.a2);
    w.x += w.a * (dt * dt / 4);
    trial(dt / 2, w.a2, w.a3);
    w.x = s.x + s.v * dt + w.a2 * (dt * dt / 2);
    trial(dt, w.a3, w.a4);

    s.x += s.v * dt + (w.a + w.a2 + w.a3) * (dt * dt / 6);
    s.v += (w.a + 2 * w.a2 + 2 * w.a3 + w.a4) * (dt / 6);
}

} // namespace timestep
