#pragma once

#include "engine/rigid/contact_forces.h"

#include <map>

namespace timestep {

/// What a joint or a spring exerts on its body a.
struct JointLoad {
    JointId id;
    Vec2 point;        ///< of a, where it acts
    Vec2 force;        ///< whose size is a rope's tension
    double torque = 0; ///< about that point
};

/// Of the joints, and then of the springs.
std::vector<JointLoad> jointLoads(const WorldState& world, const std::vector<Joint>& joints);

/// The realtime solver makes welded bodies one, and never finds what the welds carry. This returns the
/// world's joints with that filled in: the least forces that keep the bodies together under all that acts on
/// them.
std::vector<Joint> withWeldReactions(const WorldState& world, const std::vector<ContactForce>& contacts,
                                     const std::map<int, ExternalForce>& pushes);

} // namespace timestep
