#pragma once

#include "engine/rigid/exact/island.h"

namespace timestep {

/// Moves an island from one hit to the next, by RATTLE: half a kick; the impulses that make pins and resting
/// contacts hold at the end of the move; the move; half a kick; and the impulses that make them hold for the
/// velocities. Free flight under gravity comes out exact.
class Glide {
public:
    /// `held` are the contacts that are kept from closing.
    Glide(Island& island, std::vector<Touch> held)
        : island_(island), start_(island.motion), held_(std::move(held))
    {
    }

    /// Those that touch, and are neither closing nor opening.
    static std::vector<Touch> restingIn(Island& island);

    /// The longest move that is accurate.
    double longestMove() const;

    /// Leaves the island where it started, with the velocities that take it through a move of length h. It
    /// can be called again with another length. False if the contacts could not be made to hold.
    bool aim(double h);

    /// Whether friction stops something that is sliding before that move is over.
    bool stopsASlide() const;

    void finish();
    void holdOnly(std::vector<Touch> held) { held_ = std::move(held); }

    const std::vector<Motion>& start() const { return start_; }
    const std::vector<Touch>& held() const { return held_; }

private:
    void kick();
    Rows rowsFor(const std::vector<Touch>& touches);
    double retarget(Rows& rows);
    void keepForces(Rows& rows);
    std::optional<int> follow(const Touch& touch, const Manifold& later) const;
    double solve(Rows& rows);

    Island& island_;
    std::vector<Motion> start_;
    std::vector<Touch> held_;
    std::vector<std::size_t> heldRows_;
    std::vector<std::size_t> pinRows_;
    double h_ = 0;
};

/// Moves overlapping bodies apart by up to `furthest`, and changes no velocity.
void easeApart(Island& island, double furthest);

} // namespace timestep
