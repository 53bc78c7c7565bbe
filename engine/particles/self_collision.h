#pragma once

#include "engine/particles/near_particles.h"

namespace timestep {

/// Keeps a cloth from passing through itself, during one step of position-based dynamics. Each particle is a
/// ball whose diameter is the thickness. If that is about the length of a link, no ball fits through a cell.
class SelfCollision {
public:
    SelfCollision(Net& net, Triples<double> before, double thickness, double friction)
        : net_(net), before_(before), thickness_(thickness), friction_(friction)
    {
    }

    /// At the end of a substep, with this many still to come: parts the balls that overlap, with no bounce.
    void resolve(int substepsLeft);

    /// The deepest overlap, or the most that near balls closed in a substep, as a share of what is safe.
    /// Above 1, the substeps are too long to be sure that none went through.
    double risk() const { return risk_; }

    std::size_t pairsMeasured() const { return measured_; } ///< by the last search

private:
    bool hasStrayed() const;
    void search(int horizon);
    void addNeighbours(Index down, Index aside);
    void part(int a, int b);

    Net& net_;
    Triples<double> before_;
    double thickness_;
    double friction_;
    int age_ = 0;     ///< of the list of near pairs, in substeps
    int horizon_ = 0; ///< for which it was made
    std::size_t measured_ = 0;
    double risk_ = 0;
};

} // namespace timestep
