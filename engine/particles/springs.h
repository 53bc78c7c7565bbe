#pragma once

#include "engine/integrate/integrate.h"
#include "engine/particles/hand.h"
#include "engine/particles/obstacles.h"

#include <optional>

namespace timestep {

/// A net whose links are damped Hooke springs, as a system for any of the integrators.
class Springs {
public:
    Springs(const Net& net, const Surroundings& around, double stiffness, double damping)
        : net_(net), around_(around), stiffness_(stiffness), damping_(damping)
    {
    }

    void acceleration(const Vector<anySize>& x, const Vector<anySize>& v, double t, Vector<anySize>& a) const;
    bool dependsOnVelocity() const { return damping_ > 0; }
    /// Kinetic, gravitational and elastic, of the net as it is now.
    double energy() const;

    // For Newton's method.
    static constexpr NewtonLimits newtonLimits{.iterations = 20, .tolerance = 1e-3, .floor = 1e-10};
    static constexpr double linearTolerance = 1e-2; ///< of each solve's residual, as a share of the first
    Vector<anySize> solveLinearised(const Vector<anySize>& x, const Vector<anySize>& u, double dt,
                                    const Vector<anySize>& r) const;
    bool improves(const Vector<anySize>& r, const Vector<anySize>& nextR,
                  const Vector<anySize>& change) const;
    void noteShortfall() const { fellShort_ = true; }

    /// Whether an implicit step went on with an answer that had not converged.
    bool fellShort() const { return fellShort_; }

private:
    const Net& net_;
    Surroundings around_;
    double stiffness_;
    double damping_;
    mutable bool fellShort_ = false;
};

/// The longest step at which semi-implicit Euler holds a mode with this ω² and this damping rate.
inline double longestStableStep(double omegaSquared, double gamma)
{
    return 4 / (gamma + std::sqrt(gamma * gamma + 4 * omegaSquared)); // where ω²·dt² + 2γ·dt = 4
}

/// One step of the net's springs, with no regard to obstacles. False if it could not be taken.
using FreeStep = std::function<bool()>;

/// Takes that step, and moves particles out of the obstacles. False if it could not be taken.
bool stepAmongObstacles(const FreeStep& step, bool isImplicit, const Springs& springs, Net& net,
                        const Obstacles& obstacles, double dt);

/// One step of `system`, which is the net's `Springs` or adds to them. False if it could not be taken.
template <class System>
bool stepSprings(const Method& method, const System& system, Net& net, const Obstacles& obstacles,
                 const std::optional<Hand>& hand, double dt)
{
    if (hand) {
        const Vec3 v = net.velocity(hand->particle);
        triples(net.v).set(hand->particle, v + hand->steer(net.position(hand->particle), v, dt));
    }
    const auto step = [&] {
        State<anySize> state{std::move(net.x), std::move(net.v)};
        const bool solved = integrate(method, system, state, dt);
        net.x = std::move(state.x);
        net.v = std::move(state.v);
        return solved;
    };
    const bool isImplicit = method.kind == Method::ImplicitEuler || method.kind == Method::ImplicitMidpoint;
    return obstacles.any() ? stepAmongObstacles(step, isImplicit, system, net, obstacles.against(net), dt)
                           : step();
}

} // namespace timestep
