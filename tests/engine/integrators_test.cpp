#include "tests/support/suite.h"

#include "engine/integrate/events.h"

#include <complex>
#include <numbers>

namespace timestep {

namespace {

/// a = −ω²·x − γ·v + F·cos Ωt, for each degree of freedom alone.
template <int N>
struct DrivenSpring {
    double omega = 2;
    double gamma = 0;
    double force = 0;
    double drive = 1.3;
    mutable int evaluations = 0;

    void acceleration(const Vector<N>& x, const Vector<N>& v, double t, Vector<N>& a) const
    {
        ++evaluations;
        a = -omega * omega * x - gamma * v + force * std::cos(drive * t);
    }
    bool dependsOnVelocity() const { return gamma != 0; }

    /// The steady response plus the decaying one, from x = 1 at rest.
    std::pair<double, double> closedForm(double t) const
    {
        using namespace std::complex_literals;
        const std::complex<double> steady = force / (omega * omega - drive * drive + 1i * gamma * drive);
        const std::complex<double> rate(-gamma / 2, std::sqrt(omega * omega - gamma * gamma / 4));
        const double x0 = 1 - steady.real();
        const double v0 = -(1i * drive * steady).real();
        const std::complex<double> free(x0, (rate.real() * x0 - v0) / rate.imag());
        const auto forced = steady * std::exp(1i * drive * t);
        const auto decaying = free * std::exp(rate * t);
        return {(forced + decaying).real(), (1i * drive * forced + rate * decaying).real()};
    }
};

template <class Law>
struct ScalarLaw {
    Law law;
    void acceleration(const Vector<1>& x, const Vector<1>& /*v*/, double /*t*/, Vector<1>& a) const
    {
        a[0] = law(x[0]);
    }
    static bool dependsOnVelocity() { return false; }
};

template <class Law>
ScalarLaw<Law> scalarLaw(Law law)
{
    return {law};
}

constexpr std::array allMethods{
    Method::ExplicitEuler, Method::SemiImplicitEuler, Method::ImplicitEuler, Method::Midpoint, Method::Verlet,
    Method::Rk4,           Method::ImplicitMidpoint};

double worstError(const Method& method, const DrivenSpring<1>& spring, int steps)
{
    State<1> s{Vector<1>(1.0), Vector<1>(0.0)};
    double worst = 0;
    for (int i = 0; i < steps; ++i) {
        integrate(method, spring, s, 4.0 / steps);
        const auto [x, v] = spring.closedForm(s.t);
        worst = std::max(worst, std::hypot(s.x[0] - x, s.v[0] - v));
    }
    return worst;
}

} // namespace

class IntegratorsTest : public QObject {
    Q_OBJECT

private slots:
    void convergesAtItsOrder_data()
    {
        QTest::addColumn<int>("method");
        QTest::addColumn<int>("order");
        QTest::addColumn<double>("gamma");
        QTest::addColumn<double>("force");
        const std::array orders{1, 1, 1, 2, 2, 4, 2};
        for (int method = 0; method < 7; ++method) {
            QTest::addRow("%d, free", method) << method << orders[method] << 0.0 << 0.0;
            QTest::addRow("%d, damped", method) << method << orders[method] << 0.7 << 0.0;
            QTest::addRow("%d, driven", method) << method << orders[method] << 0.0 << 3.0;
            QTest::addRow("%d, damped and driven", method) << method << orders[method] << 0.7 << 3.0;
        }
    }

    void convergesAtItsOrder()
    {
        QFETCH(int, method);
        QFETCH(int, order);
        QFETCH(double, gamma);
        QFETCH(double, force);
        const DrivenSpring<1> spring{.gamma = gamma, .force = force};
        const double halving =
            worstError(allMethods[method], spring, 800) / worstError(allMethods[method], spring, 1600);
        COMPARE_NEAR(std::log2(halving), order, 0.03);
    }

    void manyDegreesOfFreedomStepLikeOne()
    {
        for (const Method::Kind method : allMethods) {
            constexpr int count = 19; // no multiple of a vector's width
            State<anySize> many{Vector<anySize>::LinSpaced(count, -1, 2),
                                Vector<anySize>::Constant(count, 0.5)};
            State<1> one{Vector<1>(2.0), Vector<1>(0.5)};
            for (int i = 0; i < 50; ++i) {
                QVERIFY(integrate(method, DrivenSpring<anySize>{.gamma = 0.3, .force = 1}, many, 0.05));
                QVERIFY(integrate(method, DrivenSpring<1>{.gamma = 0.3, .force = 1}, one, 0.05));
            }
            // The explicit methods run on wide vectors here, and must still give the scalar code's bits.
            const bool iterates = method == Method::ImplicitEuler || method == Method::ImplicitMidpoint;
            COMPARE_NEAR(many.x[count - 1], one.x[0], iterates ? 1e-13 : 0);
            COMPARE_NEAR(many.v[count - 1], one.v[0], iterates ? 1e-13 : 0);
        }
    }

    void adaptiveIsAccurateWhateverTheStep()
    {
        const DrivenSpring<1> spring{.gamma = 0.7, .force = 3};
        for (const int steps : {1, 7, 400}) {
            QVERIFY(worstError(Method::Adaptive, spring, steps) < 1e-9);
            QVERIFY(worstError(Method::Reference, spring, steps) < 1e-12);
        }
    }

    void adaptiveGivesUpAtASingularity()
    {
        // x″ = 2x³ from x = v = 1 is 1/(1 − t).
        State<1> s{Vector<1>(1.0), Vector<1>(1.0)};
        QVERIFY(!integrate(Method::Adaptive, scalarLaw([](double x) { return 2 * x * x * x; }), s, 2));
        QCOMPARE(s.x[0], 1.0);
    }

    void anEventIsFoundInsideItsStep()
    {
        State<1> s{Vector<1>(1.0), Vector<1>(0.0)};
        const auto crossed = [](const State<1>& now) { return now.x[0] <= 0; };
        QCOMPARE(integrateUntil(Method::Adaptive, DrivenSpring<1>(), s, 0.5, crossed), Outcome::Whole);
        QCOMPARE(integrateUntil(Method::Adaptive, DrivenSpring<1>(), s, 0.5, crossed), Outcome::Stopped);
        COMPARE_NEAR(s.t, pi / 4, 1e-10);
    }

    void verletReusesItsLastEvaluation()
    {
        for (const double gamma : {0.0, 0.5}) {
            const DrivenSpring<1> spring{.gamma = gamma};
            State<1> s{Vector<1>(1.0), Vector<1>(0.0)};
            for (int i = 0; i < 10; ++i) {
                integrate(Method::Verlet, spring, s, 0.1);
            }
            QCOMPARE(spring.evaluations, gamma == 0 ? 11 : 20);
        }
    }

    void implicitEulerSolvesANonlinearLaw()
    {
        const auto pendulum = scalarLaw([](double x) { return -9.81 * std::sin(x); });
        State<1> s{Vector<1>(2.6), Vector<1>(0.0)};
        for (int i = 0; i < 40; ++i) {
            const double before = s.v[0];
            QVERIFY(integrate(Method::ImplicitEuler, pendulum, s, 0.25));
            COMPARE_NEAR(s.v[0], before + pendulum.law(s.x[0]) * 0.25, 1e-13);
        }
    }

    void implicitEulerSaysWhenThereIsNoSolution()
    {
        // x' = 1 + x'² has no real root.
        State<1> s{Vector<1>(1.0), Vector<1>(0.0)};
        QVERIFY(!integrate(Method::ImplicitEuler, scalarLaw([](double x) { return x * x; }), s, 1));
        QCOMPARE(s.x[0], 1.0);
    }
};

TIMESTEP_SUITE(IntegratorsTest)

} // namespace timestep

#include "integrators_test.moc"
