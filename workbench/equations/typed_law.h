#pragma once

#include "engine/integrate/state.h"
#include "workbench/equations/dynamics.h"

#include <memory>

namespace timestep {

/// Typed equations with values for their numbers, as a system for the integrators.
///
/// A switch at which the acceleration jumps can be held to one side, so that an integrator sees a smooth law.
/// Or the motion can slide along it, under the blend of the two sides' laws that keeps it there (Filippov,
/// Differential Equations with Discontinuous Righthand Sides, 1988).
class TypedLaw {
public:
    using Values = Vector<anySize>;

    /// `numbers` are in the order of the equations' own, and in their units.
    TypedLaw(std::shared_ptr<const Dynamics> dynamics, const std::vector<double>& numbers);

    void setNumbers(const std::vector<double>& numbers);
    const Dynamics& dynamics() const { return *dynamics_; }
    State<anySize> start() const;

    void acceleration(const Values& x, const Values& v, double t, Values& a) const;
    bool dependsOnVelocity() const { return dynamics_->dependsOnVelocity; }

    /// Only if the dynamics have an expander.
    TaylorSeries seriesAt(const State<anySize>& state) const
    {
        return dynamics_->expander->expand(dynamics_->equations, registers_.data(), state);
    }

    /// How far out the last accelerations may be, where two sides' laws nearly cancel.
    const double& rounding() const { return rounding_; }

    /// Works out a program's terms at a state, after which they can be read.
    void evaluate(const Program& program, const State<anySize>& state, bool holdsSwitches = true) const;
    double operator[](Term term) const { return registers_[term]; }

    // A watch is given by its number.
    void hold(std::size_t watch, int side); ///< 1 or −1; 0 lets it go
    void slide(std::size_t watch);
    bool isSliding(std::size_t watch) const;
    /// For one that was sliding when the law was last worked out: the side that it is leaving to, or 0.
    int leavesTo(std::size_t watch) const;

    std::size_t bytes() const { return registers_.size() * sizeof(double); }

private:
    void load(const Values& x, const Values& v, double t) const;
    void gather(Values& a) const;
    void blend(Values& a) const;

    std::shared_ptr<const Dynamics> dynamics_;
    mutable std::vector<double> registers_;
    mutable double rounding_ = 0;
    std::vector<std::size_t> sliding_;
    bool mayHold_ = false;
};

} // namespace timestep
