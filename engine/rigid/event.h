#pragma once

#include "engine/math/vec2.h"

#include <array>

namespace timestep {

/// Something that a solver met inside a step: an impact, or a shortcut that it had to take.
struct Event {
    enum class Type {
        Impact,
        Collapse, ///< a series of impacts would not end, or jammed, and one inelastic pass ended it
        Limit,    ///< a step reached its bound on work, and the rest of it was taken inelastically
        Crowd,    ///< impacts in a pile came so thick that the solver began to take them in batches
        Stop,     ///< a rope came taut, or a joint reached a limit
    };
    static constexpr std::array typeNames{"impact", "collapse", "limit", "crowd", "stop"};

    Type type = Type::Impact;
    double t = 0;
    int a = 0; ///< the index of the earlier of the two bodies
    int b = 0;
    Vec2 point;
    Vec2 normal; ///< from a to b
    double impulse = 0;
    double speed = 0; ///< of closing
    double restitution = 0;
    double energyLost = 0;
    bool stuck = false;
};

} // namespace timestep
