#pragma once

// The C library picks its sines, powers and logarithms by processor, and they differ in the last bit, which
// a chaotic run soon magnifies. These are SLEEF's, and give the same bits everywhere. Square roots and the
// four operations need no such care, since IEEE 754 fixes their results.

namespace timestep {

constexpr double square(double x)
{
    return x * x;
}

namespace portable {

struct SineAndCosine {
    double sine;
    double cosine;
};

SineAndCosine sincos(double x);
double sin(double x);
double cos(double x);
double tan(double x);
double asin(double x);
double acos(double x);
double atan(double x);
double atan2(double y, double x);
double sinh(double x);
double cosh(double x);
double tanh(double x);
double exp(double x);
double exp2(double x);
double log(double x);
double log1p(double x);
double log2(double x);
double log10(double x);
double pow(double base, double exponent);
double cbrt(double x);
double hypot(double x, double y);

} // namespace portable

} // namespace timestep
