#include "tests/support/suite.h"

#include "tests/support/guides.h"

#include <complex>

namespace timestep {

class EulerTest : public QObject {
    Q_OBJECT

    /// With z = ω·x + i·v the spring is z' = −iω·z, so a Runge-Kutta step multiplies z by a known factor.
    static std::complex<double> growth(const std::string& method, double omegaH)
    {
        const std::complex<double> q(0, -omegaH);
        const std::map<std::string, std::complex<double>> factors{
            {"explicit-euler", 1.0 + q},
            {"implicit-euler", 1.0 / (1.0 - q)},
            {"midpoint", 1.0 + q + q * q / 2.0},
            {"rk4", 1.0 + q + q * q / 2.0 + q * q * q / 6.0 + q * q * q * q / 24.0},
            {"implicit-midpoint", (1.0 + q / 2.0) / (1.0 - q / 2.0)}};
        return factors.at(method);
    }

private slots:
    void followsEachMethodsClosedForm_data()
    {
        QTest::addColumn<QString>("key");
        for (const char* method : {"explicit-euler", "semi-implicit-euler", "implicit-euler", "midpoint",
                                   "verlet", "rk4", "implicit-midpoint"}) {
            QTest::newRow(method) << method;
        }
    }

    void followsEachMethodsClosedForm()
    {
        QFETCH(QString, key);
        const std::string method = key.toStdString();
        Dice dice(11);
        for (int i = 0; i < 50; ++i) {
            const double mass = std::pow(10, dice.between(-3, 3));
            const double omega = std::pow(10, dice.between(-2, 3));
            const double h = dice.between(0.01, 0.6) / omega;
            const double x0 = dice.between(-2, 2);
            const double v0 = dice.between(-2, 2) * omega;
            const int n = 40;
            const Run run(oneLane("euler", {{"mass", mass},
                                            {"stiffness", mass * omega * omega},
                                            {"x0", x0},
                                            {"v0", v0},
                                            {"dt", h},
                                            {"integrator", method}}),
                          n * h);

            double x = 0;
            if (method == "semi-implicit-euler" || method == "verlet") {
                // Both obey x[n+1] − 2x[n] + x[n−1] = −(ωh)²·x[n], and differ in their first step.
                const double theta = 2 * std::asin(omega * h / 2);
                const double x1 = x0 + v0 * h - omega * omega * x0 * h * h * (method == "verlet" ? 0.5 : 1);
                x = (x1 * std::sin(n * theta) - x0 * std::sin((n - 1) * theta)) / std::sin(theta);
            } else {
                const auto z = std::complex(omega * x0, v0) * std::pow(growth(method, omega * h), n);
                x = z.real() / omega;
                COMPARE_NEAR(run.last("energy") / (mass * std::norm(z) / 2), 1, 1e-11);
            }
            const double exact = x0 * std::cos(omega * n * h) + v0 / omega * std::sin(omega * n * h);
            COMPARE_NEAR(run.last("x"), x, 1e-10);
            COMPARE_NEAR(run.last("x_exact"), exact, 1e-12);
            COMPARE_NEAR(run.last("error"), x - exact, 1e-10);
        }
    }

    void implicitMethodsHoldAtAnyStiffness()
    {
        for (const double stiffness : {0.0, 1e-6, 100.0, 1e6, 1e12}) {
            for (const double dt : {1e-9, 1.0 / 60, 0.5, 1e6}) {
                const Parameters spring{{"stiffness", stiffness}, {"dt", dt}, {"v0", 0.25}};
                const Run drained(oneLane("euler", spring.with({{"integrator", "implicit-euler"}})),
                                  500 * dt);
                const Run kept(oneLane("euler", spring.with({{"integrator", "implicit-midpoint"}})),
                               500 * dt);
                QVERIFY(drained.lane().running() && kept.lane().running());
                COMPARE_NEAR(drained.ratio("energy"), std::pow(1 + stiffness * dt * dt, -500), 1e-9);
                COMPARE_NEAR(kept.ratio("energy"), 1, 1e-9);
            }
        }
    }

    void theExactSolutionFollowsASliderAndADrag()
    {
        Document document = oneLane("euler", {{"dt", 0.0625}, {"integrator", "explicit-euler"}});
        document.experiment.inputs = sortedLog(
            {{1, Parameters{{"stiffness", 9.0}}}, {2, Drag{"mass", Vec2{-0.5, 0}}}, {3, Drag{"mass"}}});
        COMPARE_NEAR(Run(document, 2).last("x_exact"),
                     std::cos(2) * std::cos(3) - 2 * std::sin(2) / 3 * std::sin(3), 1e-14);
        QCOMPARE(Run(document, 3).last("x"), -0.5);
        COMPARE_NEAR(Run(document, 4).last("x_exact"), -0.5 * std::cos(3), 1e-14);
    }

    void theGuideIsRight()
    {
        const Document halved = tried("euler", 0);
        QCOMPARE(answerFaults("euler", 0,
                              {10, 100 * (Run(halved, 10, 0).ratio("energy") - 1),
                               100 * (Run(halved, 10, 1).ratio("energy") - 1)}),
                 "");

        const Document edge = tried("euler", 1);
        const Run under(edge, 2000, 1);
        const Run over(edge, 2000, 2);
        QVERIFY(under.lane().running() && under.extent("x").magnitude() < 1.01);
        const double limit = (under.lane().dt() + over.lane().dt()) / 2 *
                             std::sqrt(edge.experiment.parameters.number("stiffness"));
        QCOMPARE(
            answerFaults("euler", 1, {limit, under.lane().dt(), over.lane().dt(), over.lane().endTime()}),
            "");

        QCOMPARE(answerFaults("euler", 2, {Run(tried("euler", 2), 1, 0).ratio("energy") / 1e6, 1}), "");
        QVERIFY(Run(tried("euler", 2), 1, 2).ratio("energy") < 1e-6);

        const auto worst = [](std::size_t lane) {
            return 1000 * Run(tried("euler", 3), 10, lane).extent("error").magnitude();
        };
        QCOMPARE(answerFaults("euler", 3, {10, worst(1), worst(0)}), "");
    }
};

TIMESTEP_SUITE(EulerTest)

} // namespace timestep

#include "euler_test.moc"
