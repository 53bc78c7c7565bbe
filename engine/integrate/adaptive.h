#pragma once

#include "engine/integrate/state.h"

#include <functional>
#include <vector>

namespace timestep {

/// The error allowed in a substep, as a share of the state's size.
constexpr double adaptiveTolerance = 1e-11;
constexpr double referenceTolerance = 1e-14; ///< where it stands in for a closed form

using Slopes = std::function<void(const std::vector<double>& y, std::vector<double>& slopes, double t)>;

/// Takes y from time t to t + dt by Boost.odeint's Dormand-Prince method. `substep` is the length to try
/// first, and is left as the one to try next. False if it would take too many. `passes`, if there is one,
/// is called with the time at which each substep but the last has left y. Given `rounding`, the error that
/// the latest slopes may have, it asks for no more accuracy than that and the rounding of the time allow.
bool dormandPrince(const Slopes& slopes, std::vector<double>& y, double t, double dt, double tolerance,
                   double& substep, const std::function<void(double)>& passes = {},
                   const double* rounding = nullptr);

/// As many substeps inside dt as keep the error within `tolerance`: short where the force changes quickly,
/// and long where it does not.
template <class System, int N>
bool adaptive(const System& system, State<N>& s, double dt, Scratch<N>& w,
              double tolerance = adaptiveTolerance)
{
    // odeint wants one list of numbers: the positions, and then the velocities.
    const Eigen::Index n = s.x.size();
    using Half = Eigen::Map<Vector<N>>;
    using ConstHalf = Eigen::Map<const Vector<N>>;
    const auto slopes = [&](const std::vector<double>& y, std::vector<double>& slope, double t) {
        w.x = ConstHalf(y.data(), n);
        w.v = ConstHalf(y.data() + n, n);
        system.acceleration(w.x, w.v, t, w.a);
        Half(slope.data(), n) = w.v;
        Half(slope.data() + n, n) = w.a;
    };
    w.stacked.resize(2 * n);
    Half(w.stacked.data(), n) = s.x;
    Half(w.stacked.data() + n, n) = s.v;
    const auto show = [&](double t) {
        (*w.watcher)({ConstHalf(w.stacked.data(), n), ConstHalf(w.stacked.data() + n, n), t});
    };
    const double* rounding = nullptr;
    if constexpr (requires { system.law.rounding(); }) {
        rounding = &system.law.rounding();
    }
    if (!dormandPrince(std::cref(slopes), w.stacked, s.t, dt, tolerance, s.substep,
                       w.watcher != nullptr ? std::function<void(double)>(std::cref(show)) : nullptr,
                       rounding)) {
        return false;
    }
    s.x = Half(w.stacked.data(), n);
    s.v = Half(w.stacked.data() + n, n);
    return true;
}

} // namespace timestep
