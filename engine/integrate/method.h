#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

namespace timestep {

using AnyAcceleration =
    std::function<void(std::span<const double> x, std::span<const double> v, double t, std::span<double> a)>;
using LineWatcher = std::function<void(const std::string& line, std::span<const double> value)>;

/// An integrator of one's own.
class UpdateRule {
public:
    virtual ~UpdateRule() = default;

    /// Takes x and v through one step. `watcher`, if there is one, may be shown the working.
    virtual void step(std::span<double> x, std::span<double> v, double t, double dt,
                      const AnyAcceleration& acceleration, const LineWatcher& watcher) const = 0;
};

struct Method {
    enum Kind {
        ExplicitEuler,
        SemiImplicitEuler,
        ImplicitEuler,
        Midpoint,
        Verlet,
        Rk4,
        ImplicitMidpoint,
        Adaptive,
        Custom,
        Reference, ///< `Adaptive` at its tightest, for an exact solution that has no closed form
    };

    Method(Kind which = ExplicitEuler, std::shared_ptr<const UpdateRule> own = {})
        : kind(which), rule(std::move(own))
    {
    }

    Kind kind;
    std::shared_ptr<const UpdateRule> rule; ///< for `Custom`
};

} // namespace timestep
