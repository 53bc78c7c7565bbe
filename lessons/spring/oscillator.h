#pragma once

#include <complex>

namespace timestep::spring {

/// The closed form of q″ + γ·q′ + ω²·q = steady + swing·cos Ωt, over a time h. One formula serves light,
/// critical and heavy damping, resonance, and no spring at all.
class OscillatorStep {
public:
    OscillatorStep(double omegaSquared, double gamma, double driveFrequency, double h);

    /// `swing` is the drive's amplitude times e^(iΩt) at the start.
    void advance(double& q, double& rate, double steady, std::complex<double> swing) const
    {
        const auto realOfProduct = [&](std::complex<double> z) {
            return swing.real() * z.real() - swing.imag() * z.imag();
        };
        const double next =
            q * fromPlace_ + rate * fromRate_ + steady * fromSteady_ + realOfProduct(fromSwing_);
        rate =
            rate * rateFromRate_ + (steady - omegaSquared_ * q) * fromRate_ + realOfProduct(rateFromSwing_);
        q = next;
    }

private:
    double omegaSquared_;
    double fromPlace_;
    double fromRate_;
    double rateFromRate_;
    double fromSteady_;
    std::complex<double> fromSwing_;
    std::complex<double> rateFromSwing_;
};

} // namespace timestep::spring
