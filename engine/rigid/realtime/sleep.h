#pragma once

#include "engine/rigid/realtime/contact_set.h"

#include <cstdint>
#include <vector>

namespace timestep {

/// Which bodies are asleep. An island is the dynamic bodies that contacts, joints and springs tie together.
/// It sleeps once all of it has been calm for 0.3 s, and wakes as a whole.
///
/// Games put anything slow to sleep, which stops a slow puck or a pendulum dead. Here that is only for a body
/// that friction has seated on two points, which nothing but the softness of its contacts is moving. Any
/// other must be hundreds of times slower. An island that is all seated, and rings on its contacts, is damped
/// so that it sleeps sooner.
class Sleep {
public:
    bool holds(int body) const { return count_ > 0 && islandOf_[body] >= 0; }
    bool holds(const Anchors& joint) const { return holds(joint.a) || holds(joint.b); }
    int count() const { return count_; }

    /// For a world that may have gained bodies.
    void fitTo(const WorldState& world);

    /// Its island will wake, or start its wait again.
    void disturb(int body);

    /// The same for all that rest on an immovable body, or are tied to it.
    void disturbAround(const WorldState& world, const ContactSet& contacts, int body);

    /// Wakes the islands that have been disturbed. False if there are none.
    bool wake();

    /// The furthest that any point of it has moved in the step.
    void noteMove(int body, float distance) { travelled_[body] += distance; }

    /// After a step: stops the islands that have been calm for long enough. False if there are none.
    bool settle(WorldState& world, const ContactSet& contacts, double dt);

    std::size_t bytes() const { return islandOf_.size() * (sizeof(int) + 2 * sizeof(float)); }

private:
    std::vector<bool> noteCalm(const WorldState& world, const ContactSet& contacts, double interval);

    std::vector<int> islandOf_;     ///< the first body of each sleeper's island; −1 for the others
    std::vector<float> travelled_;  ///< since the last look
    std::vector<float> calmFor_;    ///< seconds
    std::vector<bool> wasSettling_; ///< its whole island, at the last look
    std::vector<int> disturbed_;    ///< islands
    double sinceLook_ = 0;
    int count_ = 0;
};

} // namespace timestep
