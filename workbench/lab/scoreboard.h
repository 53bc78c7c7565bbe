#pragma once

#include "workbench/lab/workers.h"
#include "workbench/run/trial.h"

namespace timestep {

/// One lane against the true motion. What cannot be known is left out.
struct Score {
    double t = 0;
    std::optional<double> error; ///< the largest in any position or velocity
    std::optional<double> worstError;
    std::optional<double> energyDrift; ///< as a share of the largest true energy
    std::optional<double> phaseLead;   ///< degrees, at the last turn of a motion that goes to and fro
    double evaluations = 0;
    bool blewUp = false;
};

/// Runs a lane beside its reference, and keeps the score. It carries on from where it was last asked.
class ScoreKeeper {
public:
    ScoreKeeper(const Experiment& experiment, std::size_t lane);

    double time() const { return lane_.time(); }
    Task<Score> scoreAt(double t);

private:
    /// The times at which a velocity changes sign.
    struct Turns {
        std::vector<double> times;
        void watch(double t, double dt, double before, double after);
    };

    void compare();

    Experiment experiment_;
    Lane lane_;
    std::optional<Lane> truth_;
    StateDistance distance_;
    std::size_t velocity_;
    std::optional<std::size_t> energy_;
    double largestEnergy_ = 0;
    std::array<Turns, 2> turns_;
    Score score_;
};

/// Gives each lane the step at which it makes as many evaluations a second as the cheapest does at the shared
/// one.
void equaliseCost(Document& document);

} // namespace timestep
