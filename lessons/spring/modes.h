#pragma once

#include "lessons/spring/chain.h"
#include "lessons/spring/oscillator.h"

#include <memory>
#include <optional>

namespace timestep::spring {

/// The exact motion of a chain, as a sum of normal modes. Mode j moves mass i in proportion to sin(i·θⱼ), and
/// is a single oscillator with stiffness λⱼ·k and damping λⱼ·c, where λⱼ = 4·sin²(θⱼ/2).
class Modes {
public:
    /// All at rest and unstretched but the last mass.
    Modes(const Chain& chain, int count, double x0, double v0);

    /// λ of the slowest mode; 1 for a single mass.
    static double slowest(int count);

    void set(const Chain& chain);
    void advance(double t, double h);

    /// Keeps the last mass still at `x`, or lets it go.
    void hold(std::optional<double> x);

    double lastPosition() const { return held_ ? *held_ : (shapes_->atEnd * q_).sum(); }
    double lastVelocity() const { return held_ ? 0 : (shapes_->atEnd * rate_).sum(); }
    double energy() const;

    /// The positions of masses `stride`, 2·`stride` and so on, counting from 1.
    Column positions(int stride) const;

    std::size_t heapBytes() const { return 2 * q_.size() * sizeof(double); }

private:
    /// What depends only on the number of masses, and on whether the last is held.
    struct Shapes {
        Shapes(int count, bool held);

        Column theta;
        Column lambda;
        Column atEnd; ///< each mode's share of the last mass that moves
        Column total; ///< and its sum over them all
        double scale;
    };

    Column toMasses(const Column& modal, int stride) const;
    Column toModes(const Column& values) const;

    Chain chain_;
    int count_;
    std::optional<double> held_;
    std::shared_ptr<const Shapes> shapes_;
    Column q_;
    Column rate_;
    std::shared_ptr<const std::vector<OscillatorStep>> steps_; ///< for a time of `stepLength_`
    double stepLength_ = 0;
};

} // namespace timestep::spring
