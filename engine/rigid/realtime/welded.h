#pragma once

#include "engine/rigid/world_state.h"

#include <functional>
#include <vector>

namespace timestep {

/// Bodies that are welded together, which the realtime solver moves as one. It keeps that one's velocity in
/// the slot of their carrier, and measures their arms from their common centre of mass.
class Welded {
public:
    struct Member {
        int body;
        Vec2 offset;  ///< of its centre, in the group's frame
        double angle; ///< likewise
    };

    struct Group {
        int carrier;
        std::vector<Member> members;
        Body whole;    ///< its masses and damping
        Motion motion; ///< as the step began
    };

    /// After joints or bodies have come or gone. Returns the bodies whose carrier or mass is now another.
    std::vector<bool> regroup(const WorldState& world);

    /// Gives each group the rigid motion that has its members' momentum. One that `hasJumped` takes the rest
    /// along.
    void gather(WorldState& world, const std::function<bool(int)>& hasJumped);

    /// Puts the members where a group that has this motion holds them.
    void scatter(WorldState& world, const Group& group, const Motion& motion);

    const std::vector<Group>& groups() const { return groups_; }

    /// From the carrier's centre to the body's, as they were last gathered or scattered.
    Vec2 offsetOf(int body) const { return groups_.empty() ? Vec2{} : offsets_[body]; }

    /// The body, or the whole that it is part of.
    const Body& wholeOf(const WorldState& world, int body) const
    {
        return groups_.empty() || groupOf_[body] < 0 ? world.bodies()[body] : groups_[groupOf_[body]].whole;
    }

    std::size_t bytes() const { return offsets_.size() * (sizeof(Vec2) + sizeof(Member) + sizeof(int)); }

private:
    std::vector<Group> groups_;
    std::vector<int> groupOf_; ///< of each body, or −1
    std::vector<Vec2> offsets_;
};

} // namespace timestep
