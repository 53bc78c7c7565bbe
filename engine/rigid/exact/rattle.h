#pragma once

#include "engine/rigid/exact/island.h"

namespace timestep {

/// One substep of an island between impacts, by RATTLE (Andersen, 1983):
///
///     v½ = v₀ + dt/2·M⁻¹·(F₀ + J₀ᵀ·λ)      with λ such that C(x₁) = 0
///     x₁ = x₀ + dt·v½
///     v₁ = v½ + dt/2·M⁻¹·(F₁ + J₁ᵀ·μ)      with μ such that J₁·v₁ = 0
///
/// It is second order and symplectic, so energy does not drift, and free flight under gravity is exact.
class Rattle {
public:
    /// It holds the contacts that touch, and are neither closing nor opening. In a crowd it also holds those
    /// that could touch gently within the `longest` substep that will be tried.
    Rattle(Island& island, double longest);

    /// The longest substep in which the error estimate can be trusted.
    double longestSubstep() const;

    /// The first half. It leaves the island where it started, with the velocities v½, and can be called again
    /// with another dt. False if no impulses make the constraints hold.
    bool solvePositions(double dt);

    /// The second half. Returns the substep's error, as a share of what is allowed. Above 1 it has not been
    /// taken.
    double solveVelocities();

    /// Puts back the velocities v₀.
    void abandon();

    const std::vector<Motion>& start() const { return start_; }
    const std::vector<ContactPoint>& held() const { return held_; }

private:
    /// The rows of one half, with where each joint's and each contact's begin.
    struct Half {
        ConstraintProblem problem;
        std::vector<std::size_t> joints;
        std::vector<std::size_t> contacts;
    };

    void forgetSelfStress();
    bool tryPositions();
    double closeEnough() const;
    double keptGap(double gap) const;
    void applyForces(const std::vector<Motion>& at, const std::vector<Pose>& poses);
    Half withJoints(const std::vector<Pose>& poses);
    double retarget(Half& half);
    void keepReactions(const Half& half);
    void keepWork(const Half& second);
    std::optional<int> follow(const ContactPoint& touch, const Manifold& later) const;
    std::vector<double> slipsEnded(const std::vector<Motion>& middle) const;
    double localError(const std::vector<Motion>& middle) const;
    double violation(const std::vector<Manifold>& manifolds) const;

    Island& island_;
    std::vector<Motion> start_;
    std::vector<ContactPoint> held_;
    std::vector<Vec2> forces_;             ///< at each held contact, as last found
    std::vector<Joint> joints_;            ///< likewise
    std::vector<JointRows> startRows_;     ///< of each joint
    std::vector<ConstraintRow> firstRows_; ///< as the first half solved them
    std::vector<Motion> end_;              ///< x₁
    std::vector<Pose> endPoses_;
    std::vector<bool> isTouched_; ///< each body, by a held contact
    double dt_ = 0;
    double speedTolerance_;
    double typicalSpeed_;
    bool isAtRest_;
    double looseness_;    ///< a factor on the error that is allowed
    double settling_ = 0; ///< the most speed that a held contact had at the start
    double jointGap_;     ///< the widest at the start
    double miss_ = 0;     ///< how far C(x₁) still was from 0, in metres
};

} // namespace timestep
