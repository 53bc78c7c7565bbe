#pragma once

#include "engine/integrate/integrate.h"

namespace timestep {

enum class Outcome { Whole, Stopped, Failed };

/// One step of `method`, cut short at the instant that `happened(state)` first holds, if it does by the end.
/// The instant is found by bisection on the step's length, so it is as exact as the method, whatever dt is.
template <class System, int N, class Happened>
Outcome integrateUntil(const Method& method, const System& system, State<N>& s, double dt,
                       const Happened& happened)
{
    const State<N> start = s;
    bool solved = integrate(method, system, s, dt);
    if (solved && !happened(s)) {
        return Outcome::Whole;
    }
    double before = 0;
    double after = dt;
    for (int halvings = 0; halvings < 100 && after - before > 1e-16 * after; ++halvings) {
        const double middle = (before + after) / 2;
        State<N> trial = start;
        const bool trialSolved = integrate(method, system, trial, middle);
        if (trialSolved && !happened(trial)) {
            before = middle;
        } else {
            after = middle;
            s = trial;
            solved = trialSolved;
        }
        if (!solved && halvings >= 10) { // the method gives out before the event
            break;
        }
    }
    if (!solved) {
        s = start;
    }
    return solved ? Outcome::Stopped : Outcome::Failed;
}

} // namespace timestep
