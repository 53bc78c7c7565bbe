#include "tests/support/suite.h"

#include "tests/support/guides.h"

namespace timestep {

class OrbitTest : public QObject {
    Q_OBJECT

    /// How far the direction of the furthest point has turned, in radians, by the last orbit of the run.
    static double precession(const Run& run)
    {
        const std::vector<double> r = run.all("distance");
        const auto furthest = std::max_element(r.end() - 90, r.end()) - r.begin();
        return std::abs(std::atan2(run.all("y")[furthest], run.all("x")[furthest]));
    }

private slots:
    void followsKeplersEquation()
    {
        for (const double speed : {1.0, 1.2, 1.35}) {
            const double a = 1 / (2 - speed * speed);
            const double e = 1 - 1 / a;
            double anomaly = 0;
            for (int i = 0; i < 400; ++i) {
                anomaly = 10 / std::pow(a, 1.5) + e * std::sin(anomaly);
            }
            const Run run(oneLane("orbit", {{"speed", speed}, {"integrator", "rk4"}, {"dt", 0.002}}), 10);
            COMPARE_NEAR(run.last("x"), a * (std::cos(anomaly) - e), 1e-9);
            COMPARE_NEAR(run.last("y_exact"), a * std::sqrt(1 - e * e) * std::sin(anomaly), 1e-10);
            COMPARE_NEAR(run.last("energy"), -1 / (2 * a), 1e-11);
        }
    }

    void symplecticMethodsKeepAngularMomentum()
    {
        for (const char* method : {"semi-implicit-euler", "verlet", "implicit-midpoint"}) {
            QVERIFY(Run(oneLane("orbit", {{"speed", 1.2}, {"integrator", method}}), 100)
                        .extent("angular_momentum")
                        .size() < 1e-11);
        }
    }

    void aFallEndsCleanlyUnderEveryMethod()
    {
        for (const Choice& method : lessonNamed("orbit").parameter("integrator").choices) {
            QCOMPARE(Run(oneLane("orbit", {{"speed", 0.0}, {"integrator", method.key}}), 5).lane().status(),
                     Status::Finished);
        }
        // A radial fall from 1 m to r takes (√(r(1 − r)) + arccos √r)/√2.
        const Run fall(oneLane("orbit", {{"speed", 0.0}, {"integrator", "adaptive"}}), 5);
        COMPARE_NEAR(fall.lane().time(), (std::sqrt(0.01 * 0.99) + std::acos(0.1)) / std::sqrt(2), 1e-9);
        COMPARE_NEAR(fall.last("distance"), 0.01, 1e-9);
    }

    void theGuideIsRight()
    {
        const auto run = [](std::size_t prompt, double seconds, std::size_t lane) {
            return Run(tried("orbit", prompt), seconds, lane);
        };
        QVERIFY(run(0, 40, 0).last("distance") > 1.8 && run(0, 40, 1).extent("distance").high < 1.25);
        QCOMPARE(answerFaults("orbit", 0, {run(0, 40, 2).lane().endTime()}), "");
        QVERIFY(precession(run(1, 40, 0)) > 0.2 && run(1, 40, 0).extent("distance").high < 1.05);
        QCOMPARE(answerFaults("orbit", 1, {}), "");
        QCOMPARE(answerFaults("orbit", 2, {100 * (run(2, 100, 0).ratio("energy") - 1), 100}), "");
        COMPARE_NEAR(run(2, 1000, 1).extent("distance").high, 1, 0.01);
        QCOMPARE(answerFaults("orbit", 3, {2, run(3, 9, 2).first("speed"), run(3, 9, 2).last("energy")}), "");
    }

    void theEarthAndNeptuneComeRoundInTheirYears()
    {
        constexpr double gm = 1.327e20;
        for (const double radius : {1.496e11, 4.5e12}) {
            const double speed = std::sqrt(gm / radius);
            const double year = 2 * pi * radius / speed;
            const Run run(oneLane("orbit", {{"gm", gm},
                                            {"radius", radius},
                                            {"speed", speed},
                                            {"dt", year / 6000},
                                            {"integrator", "rk4"}}),
                          year);
            COMPARE_NEAR(std::hypot(run.last("x") - radius, run.last("y")) / radius, 0, 1e-9);
        }
    }
};

TIMESTEP_SUITE(OrbitTest)

} // namespace timestep

#include "orbit_test.moc"
