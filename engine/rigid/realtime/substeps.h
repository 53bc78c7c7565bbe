#pragma once

#include "engine/rigid/realtime/contact_set.h"

namespace timestep {

// Contacts and joints are as stiff as one impulse a substep can keep calm, which goes as the lighter mass
// over dt². So whatever they are too soft for is met with more substeps.

/// Four for bodies the size of crates. Smaller ones topple sooner, and need more to stand.
int suitableSubsteps(const WorldState& world, double dt);

/// What keeps the joints closed under the weight of all that they join. It is settled in advance, since
/// stiffening joints that have already opened would yank them shut, and make energy.
double substepsForJoints(const WorldState& world, const Welded& welded, double dt);

struct SubstepNeed {
    double wanted;
    double affordable; ///< in a frame's time
    double size;       ///< of the scene, in bodies, pairs, joints and springs
    double massRatio;  ///< the most that a body outweighs one that it could bear on, if that matters
};

/// What heavy loads on light bodies, whirling joints and stiff springs call for, where like bodies need
/// `fewest`.
SubstepNeed substepsForLoads(const WorldState& world, const Welded& welded, const ContactSet& contacts,
                             double dt, int fewest);

} // namespace timestep
