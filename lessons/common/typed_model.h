#pragma once

#include "workbench/equations/trajectory.h"
#include "workbench/lesson/methods.h"
#include "workbench/lesson/simulation.h"

namespace timestep {

/// The values of the equations' numbers, in their order.
std::vector<double> numbersOf(const Equations& equations, const Parameters& p);

/// Typed equations under an integrator, beside their true motion.
class TypedModel : public Model {
public:
    void set(const Parameters& p);
    void step(double t, double dt) override;
    bool advanceExact(double t) override;
    void forgoExact() override { exact_.reset(); }
    double magnitude() const override { return own_.state().magnitude() / scale_; }
    std::size_t heapBytes() const override { return 2 * own_.law().bytes(); }

protected:
    TypedModel(const std::shared_ptr<const Dynamics>& dynamics, const Parameters& p);

    const Equations& equations() const { return own_.law().dynamics().equations; }
    const Trajectory& own() const { return own_; }
    /// Under the adaptive method, that is the lane's own.
    const Trajectory& exact() const { return exact_ ? *exact_ : own_; }
    bool hasPiledUp() const { return hasPiledUp_; }
    /// Puts both there.
    void place(const State<anySize>& state);
    void addWarnings(Frame& frame) const;

private:
    bool isTrue() const { return method_.kind == Method::Adaptive || method_.kind == Method::Reference; }

    Method method_;
    Trajectory own_;
    std::optional<Trajectory> exact_;
    Trajectory::Outcome exactOutcome_ = Trajectory::Outcome::Whole;
    bool hasPiledUp_ = false;
    double scale_; ///< of a state that starts so large that it would count as blown up
};

} // namespace timestep
