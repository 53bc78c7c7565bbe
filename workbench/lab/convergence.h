#pragma once

#include "workbench/lab/workers.h"
#include "workbench/run/experiment.h"

namespace timestep {

/// How one lane's error falls as its step is halved.
struct Convergence {
    struct Point {
        double dt;
        double error; ///< the largest, over the run, in any position or velocity
        double evaluations;
        bool isFitted = false;
    };

    std::vector<Point> points; ///< coarsest first
    std::optional<double> order;
    bool isExact = false;  ///< its error is rounding at every step
    bool isBySelf = false; ///< there was no true solution, so each run is compared with the next finer
};

/// The seconds that a study of convergence runs for, unless it is told.
double convergenceDuration(const Document& document);

/// For each lane. The experiment's inputs are left out, since no two steps would meet them at one time.
Task<std::vector<Convergence>> converge(Experiment experiment, double duration, Headway& headway);

/// "order 2.01", "exact" and so on.
std::string verdictOn(const Convergence& convergence);

} // namespace timestep
