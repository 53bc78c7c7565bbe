// With λ₁ and λ₂ the roots of λ² + γ·λ + ω² = 0, and e[…] the divided differences of e^(λh), a unit kick
// gives q = e[λ₁, λ₂], and a force e^(μt) gives q = e[λ₁, λ₂, μ]. The textbook's separate cases are where two
// of those points meet, and a series carries the differences smoothly through that.

#include "lessons/spring/oscillator.h"

#include "engine/math/elementary.h"

#include <algorithm>
#include <array>

namespace timestep::spring {
namespace {

using Complex = std::complex<double>;

constexpr int seriesTerms = 22;

// The standard library's versions of these two do not give the same bits everywhere.

Complex exponential(Complex z)
{
    const auto [sine, cosine] = portable::sincos(z.imag());
    return Complex(cosine, sine) * portable::exp(z.real());
}

Complex quotient(Complex dividend, Complex divisor)
{
    return dividend * std::conj(divisor) / std::norm(divisor);
}

/// exp[a, b] = (eᵃ − eᵇ)/(a − b)
Complex divided(Complex a, Complex b)
{
    if (std::norm(a - b) > 1) {
        return quotient(exponential(a) - exponential(b), a - b);
    }
    Complex sum = 1;
    for (int n = seriesTerms; n > 1; --n) {
        sum = 1.0 + sum * (a - b) / static_cast<double>(n);
    }
    return exponential(b) * sum;
}

/// exp[a, b, c] = (exp[a, b] − exp[b, c])/(a − c), with the furthest two taken as a and c.
Complex divided(Complex a, Complex b, Complex c)
{
    if (std::norm(a - b) > std::norm(a - c)) {
        std::swap(b, c);
    }
    if (std::norm(b - c) > std::norm(a - c)) {
        std::swap(a, b);
    }
    if (std::norm(a - c) > 1) {
        return quotient(divided(a, b) - divided(b, c), a - c);
    }
    // e^b × the sum over n of (all products of n factors from a − b and c − b)/(n + 2)!
    Complex sum = 0;
    Complex products = 1;
    Complex power = 1;
    double factorial = 2;
    for (int n = 0; n < seriesTerms; ++n) {
        sum += products / factorial;
        power *= c - b;
        products = products * (a - b) + power;
        factorial *= n + 3;
    }
    return exponential(b) * sum;
}

} // namespace

OscillatorStep::OscillatorStep(double omegaSquared, double gamma, double driveFrequency, double h)
    : omegaSquared_(omegaSquared)
{
    // The slow root comes from their product, so that heavy damping does not cancel it away.
    const double discriminant = gamma * gamma / 4 - omegaSquared;
    const double root = std::sqrt(std::abs(discriminant));
    const Complex fast = -gamma / 2 - (discriminant < 0 ? Complex(0, root) : Complex(root));
    const Complex slow = fast.imag() != 0 || fast == 0.0 ? std::conj(fast) : omegaSquared / fast.real();
    const Complex drive(0, driveFrequency);
    const Complex kick = h * divided(fast * h, slow * h);
    fromRate_ = kick.real();
    fromPlace_ = (exponential(slow * h) - slow * kick).real();
    rateFromRate_ = (exponential(fast * h) + slow * kick).real();
    fromSteady_ = h * h * divided(fast * h, slow * h, 0).real();
    fromSwing_ = h * h * divided(fast * h, slow * h, drive * h);
    rateFromSwing_ = drive * fromSwing_ + kick;
}

} // namespace timestep::spring
