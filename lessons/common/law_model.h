#pragma once

#include "engine/integrate/integrate.h"
#include "workbench/lesson/simulation.h"

namespace timestep {

/// A force law under an integrator, beside its exact solution. That is the law's own `exactly(from, t)`, if
/// it has one, and otherwise the reference method's.
template <class Law, int N>
class LawModel : public Model {
public:
    void step(double t, double dt) override { stepWatched(t, dt, {}); }

    bool advanceExact(double t) override
    {
        if constexpr (requires { law_.exactly(exact_, t); }) {
            exactStart_.t = held_ ? t : exactStart_.t;
            exact_ = law_.exactly(exactStart_, t);
            return true;
        } else {
            const bool solved = held_ || isExactForgone_ || t <= exact_.t ||
                                integrate(Method::Reference, law_, exact_, t - exact_.t);
            exact_.t = t;
            return solved;
        }
    }

    void forgoExact() override { isExactForgone_ = true; }
    double magnitude() const override { return state_.magnitude(); }

protected:
    LawModel(Law law, Method method, const Vector<N>& x, const Vector<N>& v)
        : law_(std::move(law)), method_(std::move(method)), state_{x, v}, exact_(state_), exactStart_(state_)
    {
    }

    void stepWatched(double t, double dt, const SubstepWatcher<N>& watcher)
    {
        state_.t = t;
        if (!advanceExact(t + dt) || (!held_ && !integrate(method_, law_, state_, dt, watcher))) {
            fail(t);
        }
    }

    /// Both motions go on from where they are, under another law.
    void follow(Law law, Method method)
    {
        law_ = std::move(law);
        method_ = std::move(method);
        state_.aIsCurrent = false;
        exactStart_ = exact_;
    }

    /// While a drag lasts, both are kept at rest at the position that `place` makes of its point.
    template <class Place>
    void hold(const Drag& drag, const Place& place)
    {
        held_ = drag.to.has_value();
        if (held_) {
            state_ = exact_ = exactStart_ = {Vector<N>(place(*drag.to)), Vector<N>::Zero(), exact_.t};
        }
    }

    Vector<N> error() const { return state_.x - exact_.x; }

    Law law_;
    Method method_;
    State<N> state_;
    State<N> exact_;
    State<N> exactStart_; ///< where the exact solution was when a parameter or a drag last changed it
    bool held_ = false;
    bool isExactForgone_ = false;
};

} // namespace timestep
