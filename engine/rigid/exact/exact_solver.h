#pragma once

#include "engine/rigid/exact/island.h"

namespace timestep {

/// Steps a world by finding each impact at its instant.
class ExactSolver {
public:
    void step(WorldState& world, double t, double dt);
    /// These bodies have come, gone, or been given a new place or velocity.
    void forget(const WorldState& world, const std::vector<bool>& bodies);

    /// The deepest that any two bodies overlap.
    double overlap() const { return overlap_; }
    /// Of the last instant with an impact, if they are kept.
    const std::shared_ptr<const Instant>& lastInstant() const { return instant_; }

    struct Resting {
        std::pair<int, int> fixtures;
        std::array<Vec2, 2> force;
        bool passing;
    };
    /// The pairs that have something to carry from one step to the next, in order.
    const std::vector<Resting>& resting() const { return resting_; }

    std::size_t bytes() const;

private:
    /// How an island was last stepped, which its bodies take to their next.
    struct Pace {
        float substep = 1;
        bool isCrowded = false;
    };

    std::vector<Island> findIslands(const WorldState& world, const std::vector<double>& reach,
                                    double t) const;
    void stepSlice(WorldState& world, double t, double dt, std::size_t& budget);
    void keep(WorldState& world, const Island& island);

    std::vector<Resting> resting_;
    std::vector<Pace> paces_; ///< of each body
    double overlap_ = 0;
    std::shared_ptr<const Instant> instant_;
};

} // namespace timestep
