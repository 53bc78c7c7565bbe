#pragma once

#include "workbench/equations/equations.h"
#include "workbench/equations/taylor.h"
#include "workbench/formula/program.h"

namespace timestep {

/// A model's equations, made ready to run. It never changes, so every lane and thread shares it.
struct Dynamics {
    /// `shown` are further terms that are wanted now and then, for the picture.
    explicit Dynamics(Equations read, const std::vector<Term>& shown = {});

    /// A switch that the motion or an event depends on.
    struct Watch {
        Term gap;
        Term rate;
        Term mode; ///< zero unless the acceleration jumps there
        /// Positive if the motion is heading up through it. Zero if the mode has no say in that.
        Term tendency = Formulas::zero;
        bool isOfPosition = false; ///< so the tendency is an acceleration
    };

    Equations equations;
    std::vector<Watch> watches; ///< the inner before the outer
    bool dependsOnVelocity = false;

    Program steady; ///< all that depends on the numbers alone
    Program accelerations;
    Program tendencies; ///< and the accelerations
    Program gaps;       ///< and their rates
    Program triggers;
    Program quantities;
    Program picture;
    std::optional<TaylorExpander> expander;
};

} // namespace timestep
