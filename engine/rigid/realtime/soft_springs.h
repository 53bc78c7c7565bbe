#pragma once

#include "engine/rigid/realtime/solver_bodies.h"

namespace timestep {

/// The world's springs during one realtime step. Dampers are implicit. So is a spring that is too stiff for
/// the substep, which then loses its quick vibration, but still sags and pulls by its true stiffness.
class SoftSprings {
public:
    SoftSprings(WorldState& world, SolverBodies& bodies, const Sleep& sleep, double dt);

    /// Applies the forces of the last substep again.
    void warmStart();
    void solve();

private:
    struct Placed {
        Spring* spring;
        bool isImplicit;
        std::array<Spring::Row, 2> rows{};
    };

    SolverBodies& bodies_;
    double dt_;
    std::vector<Placed> placed_;
};

} // namespace timestep
