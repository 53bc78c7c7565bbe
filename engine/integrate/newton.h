#pragma once

#include "engine/integrate/probe.h"
#include "engine/integrate/state.h"

#include <Eigen/LU>

#include <cmath>
#include <limits>

namespace timestep {

/// How hard Newton's method tries. A system may have `newtonLimits` of its own.
struct NewtonLimits {
    int iterations = 50;
    double tolerance = 1e-11;                                  ///< as a share of the velocities
    double floor = 8 * std::numeric_limits<double>::epsilon(); ///< as a share of the positions
};

/// The equation that both implicit methods solve: which velocity u, held for a time dt, arrives where the
/// acceleration is just what turns v into u?
///
///     r(u) = u − v − a(x + u·dt, u, t + dt)·dt = 0
template <class System, int N>
class ImplicitEquation {
public:
    ImplicitEquation(const System& system, const State<N>& start, double dt, Scratch<N>& scratch)
        : system_(system), s_(start), dt_(dt), w_(scratch)
    {
    }

    /// False if it finds no solution. A system that can `noteShortfall` goes on with the best that was found.
    bool solve(Vector<N>& u) const
    {
        const bool converged = iterate(u);
        if constexpr (requires { system_.law.noteShortfall(); }) {
            if (!converged) {
                system_.law.noteShortfall();
            }
            return u.allFinite();
        }
        return converged;
    }

private:
    using Law = std::remove_cvref_t<decltype(System::law)>;

    static constexpr double epsilon = std::numeric_limits<double>::epsilon();
    static constexpr double tiny = 1e-290; // keeps a motion that has died away clear of underflow

    static constexpr NewtonLimits limits()
    {
        if constexpr (requires { Law::newtonLimits; }) {
            return Law::newtonLimits;
        }
        return {};
    }

    /// Newton's method, from u = v.
    bool iterate(Vector<N>& u) const
    {
        u = s_.v;
        Vector<N> r = residual(u);
        for (int iteration = 0; iteration < limits().iterations; ++iteration) {
            if (Probe* probe = system_.probe; probe != nullptr && probe->isRecording) {
                probe->record->iterations.emplace_back(u[probe->component], r[probe->component]);
            }
            const Vector<N> change = newtonStep(u, r);
            if (largest(change) <= tolerance(u)) {
                u -= change;
                return change.allFinite();
            }
            // In a large, stiff system, rounding can stop the residual falling a little short of that.
            if (!descend(u, r, change)) {
                return largest(change) <= std::max(1.0, 1e-5 / limits().tolerance) * tolerance(u);
            }
        }
        return false;
    }

    static double largest(const Vector<N>& values) { return values.abs().maxCoeff(); }

    /// The second term is the change in u that x + u·dt is too coarse to show.
    double tolerance(const Vector<N>& u) const
    {
        return limits().tolerance * (largest(u) + largest(s_.v)) + limits().floor * largest(s_.x) / dt_ +
               tiny;
    }

    Vector<N> residual(const Vector<N>& u) const
    {
        w_.x = s_.x + u * dt_;
        system_.acceleration(w_.x, u, s_.t + dt_, w_.a);
        return u - s_.v - w_.a * dt_;
    }

    /// J⁻¹·r, where J = ∂r/∂u = I − dt·∂a/∂v − dt²·∂a/∂x. A large system knows which entries of J are zero,
    /// so it solves this itself. For any other, J is measured by nudging each part of u in turn.
    Vector<N> newtonStep(const Vector<N>& u, const Vector<N>& r) const
    {
        if constexpr (requires { system_.law.solveLinearised(s_.x, u, dt_, r); }) {
            return system_.law.solveLinearised(s_.x + u * dt_, u, dt_, r);
        } else {
            const double nudge = std::sqrt(epsilon) * (largest(u) + largest(s_.x) / dt_ + largest(r)) + tiny;
            Eigen::Matrix<double, N, N> jacobian(u.size(), u.size());
            for (Eigen::Index i = 0; i < u.size(); ++i) {
                Vector<N> nudged = u;
                nudged[i] += nudge;
                jacobian.col(i) = (residual(nudged) - r) / nudge;
            }
            return jacobian.inverse() * r.matrix();
        }
    }

    bool improves(const Vector<N>& r, const Vector<N>& nextR, const Vector<N>& change) const
    {
        if constexpr (requires { system_.law.improves(r, nextR, change); }) {
            return system_.law.improves(r, nextR, change);
        }
        return largest(nextR) < largest(r);
    }

    /// Far from the answer a whole Newton step can overshoot, so it is halved until it does some good.
    bool descend(Vector<N>& u, Vector<N>& r, const Vector<N>& change) const
    {
        constexpr int mostHalvings = 20;
        for (int halvings = 0; halvings < mostHalvings; ++halvings) {
            const Vector<N> nextU = u - change * std::ldexp(1.0, -halvings);
            const Vector<N> nextR = residual(nextU);
            if (improves(r, nextR, change)) {
                u = nextU;
                r = nextR;
                return true;
            }
        }
        return false;
    }

    const System& system_;
    const State<N>& s_;
    double dt_;
    Scratch<N>& w_;
};

} // namespace timestep
