#pragma once

#include "engine/rigid/realtime/soft_constraint.h"
#include "engine/rigid/realtime/solver_bodies.h"

namespace timestep {

/// A block of pins that share no movable body.
struct alignas(64) PinBlock {
    struct Vectors {
        Each<float> x;
        Each<float> y;
    };

    Each<int> a; ///< places that are not in use have the fixed world at both ends
    Each<int> b;
    Each<int> joint; ///< and −1 here
    Each<float> inverseInertiaA;
    Each<float> inverseInertiaB;
    Vectors armA;
    Vectors armB;
    Vectors gap;
    Vectors centripetal; ///< the acceleration of the gap, from the bodies' turning alone
    Vectors impulse;     ///< on b, in the last substep
    Each<float> massXX;  ///< the inverse of J·M⁻¹·Jᵀ
    Each<float> massXY;
    Each<float> massYY;
};

/// The same, for pins that have limits or a motor. Angles and impulses are of a against b.
struct DrivenPinBlock : PinBlock {
    Each<float> aboveLow; ///< how far it is from each limit
    Each<float> belowHigh;
    Each<float> lowImpulse;
    Each<float> highImpulse;
    Each<float> motorSpeed;
    Each<float> mostMotorImpulse;
    Each<float> motorImpulse;
    Each<float> turningMass; ///< while the pin holds
    Vectors lever;           ///< the impulse that keeps it holding, for each unit of a turning one
    Each<float> lastSpin;    ///< as the substep began
    Each<float> work;        ///< of the motor, in this step
    Each<float> lostAtLimits;
    Each<float> fastestStop;
};

/// Pins, coloured as contacts are, so that one vector instruction works on sixteen. Each is solved alone,
/// as a very stiff spring.
class PinBlocks {
public:
    /// Whether a joint is a pin, and one that floats are exact enough for.
    static bool suits(const Joint& joint, const WorldState& world, const Welded& welded);

    /// Takes these of the world's joints.
    void colour(const WorldState& world, const Welded& welded, const std::vector<int>& numbers);

    // A step, in substeps of dt, starts and ends with these.
    void load(const WorldState& world, const Welded& welded, SolverBodies& bodies, double dt);
    void finish(WorldState& world, double t, double dt, std::vector<Event>& stops) const;

    // The passes, as in `SoftJoints`.
    void warmStart(SolverBodies& bodies, bool isWanted);
    void solve(SolverBodies& bodies, float dt, Softness softness, bool accumulates);
    void relax(SolverBodies& bodies, float dt, float slowestImpact);

    std::size_t bytes() const
    {
        return plain_.blocks.size() * sizeof(PinBlock) + driven_.blocks.size() * sizeof(DrivenPinBlock) +
               carriers_.size() * 2 * sizeof(int);
    }

private:
    template <class Block>
    struct Colours {
        std::vector<Block> blocks;
        std::vector<std::size_t> ends; ///< of each colour's blocks

        void fill(const WorldState& world, const Welded& welded, const std::vector<int>& numbers);
    };

    template <class Work>
    void forEachPin(SolverBodies& bodies, const PackedMotion* moves, const Work& work);

    Colours<PinBlock> plain_;
    Colours<DrivenPinBlock> driven_;
    std::vector<int> bodies_;   ///< that have a pin
    std::vector<int> carriers_; ///< and theirs
};

} // namespace timestep
