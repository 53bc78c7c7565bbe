#pragma once

#include "engine/rigid/world_state.h"

namespace timestep {

struct SensorEvent {
    BodyId sensor;
    BodyId visitor; ///< one that has left may also have been removed
    bool entered;   ///< or else it left
};

/// Which bodies are in which sensors, from step to step. Static bodies and other sensors are not sensed.
class Sensors {
public:
    /// After a step, which the bodies began where `before` has them.
    void update(const WorldState& world, const std::vector<Motion>& before);

    const std::vector<SensorEvent>& events() const { return events_; }
    std::vector<BodyId> visitorsOf(BodyId sensor) const;

private:
    using Visits = std::set<std::pair<BodyId, BodyId>>;

    Visits inside_;
    std::vector<SensorEvent> events_;
};

} // namespace timestep
