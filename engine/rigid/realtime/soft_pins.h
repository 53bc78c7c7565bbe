#pragma once

#include "engine/rigid/realtime/solver_bodies.h"

namespace timestep {

/// The world's pins during one realtime step, each solved alone as a very stiff spring.
class SoftPins {
public:
    SoftPins(WorldState& world, SolverBodies& bodies, double dt);

    /// Finds where the pins are, once the bodies have moved.
    void place();
    /// Applies the forces of the last substep again, or else forgets them.
    void warmStart(bool isWanted);
    /// Before the bodies move: holds each pin together, and draws its gap closed.
    void solve(Softness softness) { sweep(softness, dt_ / 2, 1 / dt_); }
    /// After it: takes back the speed that drawing closed gave.
    void relax() { sweep({}, -dt_ / 2, 1 / dt_); }
    /// Passes an impact on through the pins. It is no guide to their forces in the next substep.
    void passImpactOn() { sweep({}, dt_ / 2, 0); }

    bool holds(int body) const { return !rotations_.empty() && rotations_[body] != Vec2{}; }

private:
    struct Placed {
        Vec2 armA;
        Vec2 armB;
        Vec2 gap;
        double twist;
        Vec2 centripetal;    ///< the acceleration of its gap, from the bodies' turning alone
        Vec2 lever;          ///< how a twisting impulse moves the pin
        double twistingMass; ///< 0 unless its angle is locked
        double massXX, massXY, massYY;
    };

    void apply(std::size_t pin, Vec2 impulse, double twisting);
    void sweep(Softness softness, double ahead, double forcePerImpulse);

    WorldState& world_;
    SolverBodies& bodies_;
    double dt_;
    std::vector<Placed> placed_;
    std::vector<int> pinned_;     ///< the bodies that have a pin
    std::vector<Vec2> rotations_; ///< their headings, by body; zero for the others
};

} // namespace timestep
