#include "engine/integrate/adaptive.h"

#include "engine/math/wide.h"

#include <boost/numeric/odeint/stepper/runge_kutta_dopri5.hpp>

namespace timestep {
namespace {

using Numbers = std::vector<double>;

double largestOf(const Numbers& numbers)
{
    const Eigen::Map<const Vector<anySize>> values(numbers.data(), std::ssize(numbers));
    return values.allFinite() ? values.abs().maxCoeff() : std::numeric_limits<double>::infinity();
}

/// Zero if either has a number that is not finite.
double largestChange(const Numbers& from, const Numbers& to)
{
    using Values = Eigen::Map<const Vector<anySize>>;
    const double largest =
        (Values(to.data(), std::ssize(to)) - Values(from.data(), std::ssize(from))).abs().maxCoeff();
    return std::isfinite(largest) ? largest : 0;
}

/// The error goes as the fifth power of the length. The power 3/16 does as well, and costs far less.
double nearlyFifthRoot(double error)
{
    const double eighth = std::sqrt(std::sqrt(std::sqrt(error)));
    return eighth * std::sqrt(eighth);
}

struct Workspace {
    boost::numeric::odeint::runge_kutta_dopri5<
        Numbers, double, Numbers, double, boost::numeric::odeint::range_algebra,
        boost::numeric::odeint::default_operations, boost::numeric::odeint::always_resizer>
        stepper;
    Numbers slope, next, nextSlope, error;
};

} // namespace

// odeint's own controller accepts a step whose error is NaN, and has no limit on their number.
bool dormandPrince(const Slopes& slopes, Numbers& y, double t, double dt, double tolerance, double& substep,
                   const std::function<void(double)>& passes, const double* rounding)
{
    thread_local Workspace w;
    for (Numbers* numbers : {&w.slope, &w.next, &w.nextSlope, &w.error}) {
        numbers->resize(y.size());
    }
    slopes(y, w.slope, t);
    substep = substep > 0 ? substep : dt;

    const std::size_t mostTries = 4'000'000 / (y.size() + 40); // keeps any one step to a fraction of a second
    double done = 0;
    for (std::size_t tries = 0; tries < mostTries; ++tries) {
        const bool last = substep >= dt - done;
        const double length = last ? dt - done : substep;
        withWidestVectors([&] {
            w.stepper.do_step(std::cref(slopes), y, w.slope, t + done, w.next, w.nextSlope, length, w.error);
        });
        double allowed = tolerance * std::max(largestOf(w.next), 1e-200);
        if (rounding != nullptr) { // a motion that starts from nothing has no size of its own to go by
            constexpr double grain = 8 * std::numeric_limits<double>::epsilon();
            allowed += length * *rounding + grain * (t + dt) * largestChange(w.slope, w.nextSlope);
        }
        const double error = largestOf(w.error) / allowed;
        const bool accepted = error <= 1 && std::isfinite(largestOf(w.next));

        const double change = std::isfinite(error) ? std::clamp(0.9 / nearlyFifthRoot(error), 0.2, 5.0) : 0.2;
        substep = accepted && last ? std::max(substep, length * change)
                                   : length * (accepted ? change : std::min(change, 0.9));
        if (accepted) {
            y.swap(w.next);
            w.slope.swap(w.nextSlope);
            done += length;
        }
        if (accepted && last) {
            return true;
        }
        if (accepted && passes) {
            passes(t + done);
        }
    }
    return false;
}

} // namespace timestep
