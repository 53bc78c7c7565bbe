#include "tests/bench/measure.h"

#include "engine/integrate/integrate.h"

#include <boost/numeric/odeint/algebra/vector_space_algebra.hpp>
#include <boost/numeric/odeint/stepper/euler.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta4.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta4_classic.hpp>
#include <boost/numeric/odeint/stepper/velocity_verlet.hpp>
#include <fmt/format.h>

#include <stdexcept>

// Tells odeint how to size its working copies of an Eigen array.
template <>
struct boost::numeric::odeint::is_resizeable<timestep::Vector<timestep::anySize>> : boost::true_type {
};

namespace timestep {
namespace {

namespace odeint = boost::numeric::odeint;

/// Masses in a row, tied to a wall at one end. Of length 1 it is a single spring.
struct BenchChain {
    double omegaSquared;

    template <class X, class A>
    void force(const X& x, A&& a) const
    {
        const Eigen::Index n = x.size();
        if (n == 1) {
            a[0] = -omegaSquared * x[0];
            return;
        }
        a[0] = omegaSquared * (x[1] - 2 * x[0]);
        for (Eigen::Index i = 1; i < n - 1; ++i) {
            a[i] = omegaSquared * (x[i - 1] - 2 * x[i] + x[i + 1]);
        }
        a[n - 1] = omegaSquared * (x[n - 2] - x[n - 1]);
    }

    template <class V>
    void acceleration(const V& x, const V& /*v*/, double /*t*/, V& a) const
    {
        force(x, a);
    }
    static bool dependsOnVelocity() { return false; }
};

volatile double benchStiffness = 4; // so that the compiler cannot work the run out beforehand
constexpr double benchStep = 1e-4;

template <int N>
Vector<N> benchStart(int size)
{
    return Vector<N>::LinSpaced(size, 0.5, 1).sin();
}

template <Method::Kind method, int N>
[[gnu::noinline, gnu::flatten]] double ourRun(int size, int steps)
{
    const BenchChain chain{benchStiffness};
    State<N> s{benchStart<N>(size), Vector<N>::Zero(size)};
    Scratch<N> scratch;
    for (int i = 0; i < steps; ++i) {
        integrate(method, chain, s, benchStep, scratch);
    }
    return s.x[0];
}

template <int N>
using Stacked = Vector<N == anySize ? anySize : 2 * N>;

template <template <class...> class Stepper, class V>
using OnArrays = Stepper<V, double, V, double, odeint::vector_space_algebra>;

/// odeint's first-order steppers hold the positions and the velocities in one array.
template <template <class...> class Stepper, int N>
[[gnu::noinline, gnu::flatten]] double peerRun(int size, int steps)
{
    const BenchChain chain{benchStiffness};
    Stacked<N> s(2 * size);
    s << benchStart<N>(size), Vector<N>::Zero(size);
    const auto slopes = [&](const Stacked<N>& y, Stacked<N>& slope, double /*t*/) {
        const Eigen::Index n = N == anySize ? size : N;
        slope.head(n) = y.tail(n);
        chain.force(y.head(n), slope.tail(n));
    };
    OnArrays<Stepper, Stacked<N>> stepper;
    for (int i = 0; i < steps; ++i) {
        stepper.do_step(slopes, s, i * benchStep, benchStep);
    }
    return s[0];
}

template <int N>
[[gnu::noinline, gnu::flatten]] double peerVerlet(int size, int steps)
{
    const BenchChain chain{benchStiffness};
    std::pair<Vector<N>, Vector<N>> s{benchStart<N>(size), Vector<N>::Zero(size)};
    const auto law = [&](const Vector<N>& x, const Vector<N>& /*v*/, Vector<N>& a, double /*t*/) {
        chain.force(x, a);
    };
    odeint::velocity_verlet<Vector<N>, Vector<N>, double, Vector<N>, double, double,
                            odeint::vector_space_algebra>
        stepper;
    for (int i = 0; i < steps; ++i) {
        stepper.do_step(law, s, i * benchStep, benchStep);
    }
    return s.first[0];
}

using BenchRun = double (*)(int, int);

/// Against the quickest of `peers`, which must all arrive where we do.
void compareRuns(const std::string& name, int size, BenchRun ours, const std::vector<BenchRun>& peers)
{
    const int steps = 1'000'000 / size;
    std::pair<double, double> best{0, std::numeric_limits<double>::infinity()};
    for (const BenchRun peer : peers) {
        double ourEnd = 0;
        double peerEnd = 0;
        const auto times =
            sideBySide([&] { ourEnd = ours(size, steps); }, [&] { peerEnd = peer(size, steps); }, 31);
        if (!(std::abs(ourEnd - peerEnd) < 1e-9)) {
            throw std::runtime_error(name + " disagrees with odeint");
        }
        best = times.second < best.second ? times : best;
    }
    printSpeedUp(
        fmt::format("{}, {}: a step", name, size == 1 ? "one spring" : fmt::format("chain of {}", size)),
        {best.first / steps, best.second / steps}, "1× (2×)");
}

template <int N>
void compareMethods(int size)
{
    compareRuns("Explicit Euler", size, ourRun<Method::ExplicitEuler, N>, {peerRun<odeint::euler, N>});
    compareRuns("Verlet", size, ourRun<Method::Verlet, N>, {peerVerlet<N>});
    compareRuns("RK4", size, ourRun<Method::Rk4, N>,
                {peerRun<odeint::runge_kutta4, N>, peerRun<odeint::runge_kutta4_classic, N>});
}

} // namespace

void benchIntegrators()
{
    compareMethods<1>(1);
    compareMethods<anySize>(1000);
    compareMethods<anySize>(237);
}

} // namespace timestep
