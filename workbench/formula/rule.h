#pragma once

#include "engine/integrate/method.h"
#include "workbench/formula/program.h"

#include <string>

namespace timestep {

/// An integrator as someone has typed it: assignments, in order, to x, v and any temporaries.
struct Rule : UpdateRule {
    /// Refuses a mistake by its line.
    explicit Rule(const std::string& text);

    /// A formula is worked out for each component in turn, and a(…) once for them all.
    void step(std::span<double> x, std::span<double> v, double t, double dt,
              const AnyAcceleration& acceleration, const LineWatcher& watcher) const override;

    /// All that comes before one call of a(x, v, t), or after the last.
    struct Stage {
        std::vector<Term> results;          ///< the call's arguments, or the new x and v
        Term acceleration = Formulas::zero; ///< where its answer goes
        Program program;
    };

    Formulas formulas;
    Term x0 = formulas.input();
    Term v0 = formulas.input();
    Term t0 = formulas.input();
    Term dt0 = formulas.input();
    std::vector<Stage> stages;
    std::vector<std::pair<std::string, Term>> lines;
    std::vector<std::string> targets; ///< the name that each line sets
    std::vector<double> constants;
};

} // namespace timestep
