#pragma once

#include "engine/integrate/method.h"

#include <memory>
#include <string>
#include <vector>

namespace timestep {

/// An integrator as someone has typed it: assignments, in order, to x, v and any temporaries.
struct Rule : UpdateRule, std::enable_shared_from_this<Rule> {
    enum Variable : std::size_t { X, V, T, Dt };

    struct Statement {
        std::size_t target;
        /// One translated formula; or three, which are the arguments of a(x, v, t).
        std::vector<std::string> formulas;
        std::string shown; ///< the line that it completes, if it does
    };

    /// Refuses a mistake by its line.
    explicit Rule(const std::string& text);

    /// A formula is worked out for each component in turn, and a(…) once for them all.
    void step(std::span<double> x, std::span<double> v, double t, double dt,
              const AnyAcceleration& acceleration, const LineWatcher& watcher) const override;

    std::vector<Statement> statements;
    std::vector<bool> isScalar; ///< for each variable: it is one number, however many x has
    std::size_t lastX = X;      ///< each assignment makes a new variable
    std::size_t lastV = V;
};

} // namespace timestep
