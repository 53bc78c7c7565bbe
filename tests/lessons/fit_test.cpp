#include "tests/support/suite.h"

#include "tests/support/runs.h"
#include "workbench/document/edits.h"
#include "workbench/lab/fit.h"

#include <boost/numeric/odeint/stepper/runge_kutta4.hpp>
#include <random>

namespace timestep {

class FitTest : public QObject {
    Q_OBJECT

    using Truth = std::function<double(double)>;
    using Four = std::array<double, 4>;

    /// One component of a motion, by odeint's own RK4, at rising times.
    static Truth solved(const std::function<Four(const Four&)>& rates, Four state, std::size_t component,
                        double scale = 1)
    {
        return [=, now = 0.0](double t) mutable {
            boost::numeric::odeint::runge_kutta4<Four> stepper;
            for (int i = 0; i < 40 && t > now; ++i) {
                stepper.do_step([&](const Four& y, Four& slope, double) { slope = rates(y); }, state, 0,
                                (t - now) / 40);
            }
            now = std::max(now, t);
            return state[component] * scale;
        };
    }

    static Truth swing(double gravity, double damping, double angle)
    {
        return solved(
            [=](const Four& y) {
                return Four{y[1], -gravity * std::sin(y[0]) - damping * y[1]};
            },
            {angle * degree}, 0, 1 / degree);
    }

    static void measure(Document& document, const std::string& signal, const Truth& truth, double seconds,
                        int count, double noise, unsigned seed)
    {
        std::mt19937 random(seed);
        Measurements data;
        for (int i = 0; i < count; ++i) {
            const double t = seconds * i / count;
            data.points.push_back({t, truth(t) + std::normal_distribution(0.0, noise)(random)});
        }
        document.view.graphs.push_back({.y = {signal}, .data = data});
    }

    static FitResult fitted(const Document& document, const std::vector<std::string>& keys)
    {
        Headway headway;
        return complete(fit(document, keys, headway));
    }

    /// Each within four of its own standard deviations, which are under a tenth of it.
    static QString faults(const FitResult& result, const std::vector<double>& truths)
    {
        QString found;
        for (std::size_t i = 0; i < truths.size(); ++i) {
            const FitResult::Estimate& got = result.estimates.at(i);
            if (!got.error || std::abs(got.value - truths[i]) > 4 * *got.error ||
                *got.error > 0.1 * std::abs(truths[i])) {
                found += QString::fromStdString(got.key + " = " + got.text() + "; ");
            }
        }
        return found;
    }

private slots:
    void aDampedPendulumIsFoundFromAPoorStart()
    {
        for (unsigned seed = 0; const double gravity : {1.62, 3.71, 9.79, 24.8, 60.0}) {
            Document document = oneLane("pendulum", {{"angle", 20.0}});
            measure(document, "angle", swing(gravity, 0.1, 35), 30, 900, 0.5, ++seed);
            const FitResult result = fitted(document, {"gravity", "damping", "angle"});
            QCOMPARE(faults(result, {gravity, 0.1, 35}), "");
            QVERIFY(result.warnings.empty() && std::abs(result.rms - 0.5) < 0.05);
        }
    }

    void aLateStartAndACrookedZeroAreFound()
    {
        Document document = oneLane("pendulum", {{"angle", 30.0}});
        measure(
            document, "angle", [truth = swing(9.5, 0, 30)](double t) { return truth(t - 0.4) + 3; }, 12, 400,
            0.3, 1);
        const FitResult result = fitted(document, {"gravity", "time_shift", "offset"});
        QCOMPARE(faults(result, {9.5, 0.4, 3}), "");
        VERIFY_CONTAINS(result.warnings.at(0).c_str(), "outside the run");
        QCOMPARE(result.points, 400U);
    }

    void aBouncingBallGivesItsRestitution()
    {
        const auto height = [](double t) {
            double speed = std::sqrt(2 * 9.6 * 1.5);
            for (t += speed / 9.6; t > 2 * speed / 9.6; speed *= 0.83) {
                t -= 2 * speed / 9.6;
            }
            return speed * t - 9.6 * t * t / 2;
        };
        Document document = withSetup(
            openLesson(lessonNamed("model")),
            {.preset = "blank",
             .sets = {"equations=g = 9.81\ne = 0.6\ny'' = -g\ny(0) = 1.2\nwhen y < 0: y' = -e*y'"}});
        measure(document, "y", height, 4, 240, 0.003, 2);
        QCOMPARE(faults(fitted(document, {"g", "e", "y(0)"}), {9.6, 0.83, 1.5}), "");
    }

    void aProjectilesTwoColumnsGiveItsDrag()
    {
        const auto rates = [](const Four& y) {
            const double drag = 0.012 * std::hypot(y[2], y[3]);
            return Four{y[2], y[3], -drag * y[2], -9.81 - drag * y[3]};
        };
        const Four start{0, 0, 24 * std::cos(55 * degree), 24 * std::sin(55 * degree)};
        Document document = oneLane("cannon");
        measure(document, "x", solved(rates, start, 0), 3.2, 90, 0.03, 3);
        measure(document, "y", solved(rates, start, 1), 3.2, 90, 0.03, 4);
        QCOMPARE(faults(fitted(document, {"drag", "speed", "angle"}), {0.012, 24, 55}), "");
    }

    /// Of 400, the count that are covered has a standard deviation of 2.3%.
    void oneDeviationCoversTheTruthTwoTimesInThree()
    {
        int covered = 0;
        for (unsigned seed = 0; seed < 200; ++seed) {
            Document document = oneLane("pendulum", {{"angle", 25.0}});
            measure(document, "angle", swing(9.7, 0.2, 25), 5, 80, 0.6, seed);
            const FitResult result = fitted(document, {"gravity", "damping"});
            covered += std::abs(result.estimates[0].value - 9.7) < *result.estimates[0].error ? 1 : 0;
            covered += std::abs(result.estimates[1].value - 0.2) < *result.estimates[1].error ? 1 : 0;
        }
        COMPARE_NEAR(covered / 400.0, 0.683, 0.07);
    }

    /// For a constant, the error of the mean is σ/√n, whatever the scatter is.
    void aTablesOwnUncertaintiesAreBelieved()
    {
        Document document = oneLane("pendulum", {{"angle", 0.0}});
        document.view.graphs[0].data =
            Measurements{.points = {{0, 1}, {1, 1.1}, {2, 0.9}, {3, 1}}, .errors = {2, 2, 2, 2}};
        const FitResult::Estimate offset = fitted(document, {"offset"}).estimates[0];
        COMPARE_NEAR(offset.value, 1, 1e-3);
        COMPARE_NEAR(*offset.error, 1, 1e-6);
    }

    void gravityAndLengthCannotBeToldApart()
    {
        Document document = oneLane("pendulum", {{"angle", 20.0}});
        measure(document, "angle", swing(8, 0, 22), 10, 200, 0.3, 5);
        const FitResult result = fitted(document, {"angle", "gravity", "length"});
        QCOMPARE(faults(result, {22}), "");
        QVERIFY(!result.estimates[1].error && !result.estimates[2].error);
        VERIFY_CONTAINS(result.warnings.at(0).c_str(), "cannot tell Gravity and Length apart");
    }

    void aTimeFarPastTheRunIsRefusedAtOnce()
    {
        Document document = oneLane("pendulum");
        showData(document, 0, {.points = {{0, 1}, {1, 2}, {1e12, 3}}});
        QVERIFY(document.time < 2);
        VERIFY_CONTAINS(refusalOf([&] { fitted(document, {"gravity"}); }), "check the time's unit");
    }
};

TIMESTEP_SUITE(FitTest)

} // namespace timestep

#include "fit_test.moc"
