// Every lesson with its controls at seeded random places, held to a law of its own.

#include "lessons/catalogue.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"

namespace timestep {

class LessonLawsTest : public QObject {
    Q_OBJECT

    struct Law {
        Parameters fixed; ///< what it needs in order to hold
        double seconds;
        double tolerance;
        std::function<double(const Run&, const Parameters&)> fault;
    };

    /// The largest value of `measure` over the rows.
    static double worst(const Run& run, const std::function<double(std::size_t)>& measure)
    {
        double largest = 0;
        for (std::size_t row = 0; row < run.rows().size(); ++row) {
            largest = std::max(largest, measure(row));
        }
        return largest;
    }

    static double drift(const Run& run, const char* signal)
    {
        return run.extent(signal).size() / std::max(1.0, run.extent(signal).magnitude());
    }

    static double keepsEnergy(const Run& run, const Parameters& /*p*/) { return drift(run, "energy"); }

    static double gainsNoEnergy(const Run& run, const Parameters& /*p*/)
    {
        return (run.extent("energy").high - run.first("energy")) /
               std::max(1.0, run.extent("energy").magnitude());
    }

    static double followsAParabola(const Run& run, const Parameters& p)
    {
        const double t = run.lane().time();
        const double angle = p.number("angle") * degree;
        const double push =
            p.number("acceleration") * std::cos(angle + p.number("acceleration_turn") * degree);
        return std::abs(run.last("vx") - p.number("speed") * std::cos(angle) - push * t);
    }

    static double obeysCoulomb(const Run& run, const Parameters& p)
    {
        const double grip = p.number("static_friction") * p.number("mass") * p.number("gravity") *
                            std::cos(p.number("incline") * degree);
        const auto [v, friction, energy, heat, work] = std::tuple(
            run.all("v"), run.all("friction"), run.all("energy"), run.all("heat"), run.all("work"));
        double largest = 0;
        for (std::size_t i = 0; i < v.size(); ++i) {
            largest = std::max({largest, v[i] == 0 ? std::abs(friction[i]) - grip : 0,
                                std::abs(energy[i] + heat[i] - work[i] - energy[0]) /
                                    (1 + heat[i] + std::abs(work[i]) + std::abs(energy[i]))});
        }
        return largest;
    }

    static double obeysSuvat(const Run& run, const Parameters& p)
    {
        return std::abs(square(run.last("v")) - square(p.number("u")) - 2 * p.number("a") * run.last("x"));
    }

    /// T = 2π·√(L/g) ÷ the arithmetic-geometric mean of 1 and cos(θ/2).
    static double swingsInItsPeriod(const Run& run, const Parameters& p)
    {
        double mean = 1;
        for (double other = std::cos(p.number("angle") * degree / 2); mean - other > 1e-14;) {
            other = std::sqrt(other * std::exchange(mean, (mean + other) / 2));
        }
        const double period = 2 * pi * std::sqrt(p.number("length") / p.number("gravity")) / mean;
        const bool isTimed =
            p.number("angle") != 0 && std::abs(p.number("angle")) < 179 && 1.5 * period < run.lane().time();
        return std::max(drift(run, "energy"), isTimed ? std::abs(run.result("period") / period - 1) : 0);
    }

    static double keepsItsOrbit(const Run& run, const Parameters& /*p*/)
    {
        return std::max(drift(run, "energy"), drift(run, "angular_momentum"));
    }

    static double jumpsNoHigherThanItCan(const Run& run, const Parameters& p)
    {
        return 2 * p.number("gravity") * run.extent("y").high - square(p.number("speed"));
    }

    static double balancesItsAccounts(const Run& run, const Parameters& /*p*/)
    {
        return run.extent("balance").size() /
               (1e-9 + run.extent("energy").magnitude() + run.extent("heat").high);
    }

    static double neverMissesATouch(const Run& run, const Parameters& /*p*/)
    {
        return worst(run, [gap = run.all("gap"), tested = run.all("tested_gap")](std::size_t i) {
            return gap[i] <= 0 ? tested[i] : 0;
        });
    }

    static double keepsMomentum(const Run& run, const Parameters& p)
    {
        const bool hasWall = p.choice("shape_b") == "wall";
        return std::max(gainsNoEnergy(run, p),
                        hasWall ? 0 : drift(run, "momentum_x") + drift(run, "momentum_y"));
    }

    static double staysInCourt(const Run& run, const Parameters& p)
    {
        return run.extent("y").size() - (p.number("height") - 2 * p.number("radius"));
    }

    static double obeysTheRocketEquation(const Run& run, const Parameters& p)
    {
        const double gained = p.number("exhaust_speed") * std::log(run.first("mass") / run.last("mass"));
        return std::abs(run.last("vy") - run.first("vy") - gained + p.number("gravity") * run.lane().time());
    }

    static Law lawOf(const std::string& lesson)
    {
        const Parameters adaptive{{"integrator", "adaptive"}};
        const std::map<std::string, Law> laws{
            {"motion", {adaptive, 2, 1e-9, followsAParabola}},
            {"newton", {{{"scene", "crate"}}, 4, 1e-9, obeysCoulomb}},
            {"suvat", {{{"given", "uat"}, {"practice", false}}, 5, 1e-7, obeysSuvat}},
            {"euler", {adaptive, 3, 1e-6, keepsEnergy}},
            {"pendulum", {adaptive.with({{"damping", 0.0}, {"spin", 0.0}}), 12, 1e-6, swingsInItsPeriod}},
            {"orbit", {adaptive, 5, 1e-6, keepsItsOrbit}},
            {"fixed-step", {{{"integrator", "verlet"}, {"loop", "fixed"}}, 3, 1e-9, jumpsNoHigherThanItCan}},
            {"force-law", {adaptive.with({{"k", 3.0}}), 3, 1e-6, keepsEnergy}},
            {"model", {adaptive, 3, 1e-6, keepsEnergy}},
            {"spring", {adaptive, 0.5, 1e-5, balancesItsAccounts}},
            {"cloth",
             {{{"wind", 0.0}, {"substeps", 0.0}, {"columns", 14.0}, {"rows", 11.0}}, 2, 1e-2, gainsNoEnergy}},
            {"jelly", {{{"lid", 5.0}}, 1.5, 1e-2, gainsNoEnergy}},
            {"detection", {{{"scene", "overlap"}}, 3, 1e-12, neverMissesATouch}},
            {"impulse", {{}, 3, 1e-6, keepsMomentum}},
            {"bounce", {{}, 4, 1e-6, gainsNoEnergy}},
            {"multi-collision", {{}, 3, 1e-5, gainsNoEnergy}},
            {"sandbox",
             {{{"substeps", 0.0}, {"warm_starting", true}, {"correction", true}}, 3, 1e-3, gainsNoEnergy}},
            {"cannon", {adaptive.with({{"wind", 0.0}, {"challenge", false}}), 6, 1e-8, gainsNoEnergy}},
            {"pong", {{{"collisions", "swept"}}, 10, 1e-9, staysInCourt}},
            {"lander",
             {adaptive.with({{"pilot", "keys"}, {"astray", false}, {"height", 1000.0}}), 4, 1e-6,
              obeysTheRocketEquation}},
        };
        return laws.at(lesson);
    }

    /// The integrator, which is meant to make errors, stays as it is. So does the time step, unless that is
    /// adaptive.
    static Parameters anySetUp(const LessonSpec& lesson, const Parameters& fixed, Dice& dice)
    {
        Parameters values;
        for (const ParameterSpec& spec : lesson.parameters) {
            const bool isStep = spec.key == "dt" &&
                                !(fixed.contains("integrator") && fixed.choice("integrator") == "adaptive");
            if (spec.watches || spec.key == "integrator" || isStep) {
                continue;
            }
            if (spec.isNumber()) {
                values[spec.key] = spec.stops()[dice.below(spec.stops().size())];
            } else if (spec.isSwitch()) {
                values[spec.key] = dice.below(2) == 0;
            } else if (spec.isChoice()) {
                values[spec.key] = spec.choices[dice.below(spec.choices.size())].key;
            }
        }
        return values.with(fixed);
    }

private slots:
    void holds_data()
    {
        QTest::addColumn<QString>("key");
        for (const LessonSpec& lesson : catalogue()) {
            QTest::newRow(lesson.key.c_str()) << lesson.key.c_str();
        }
    }

    void holds()
    {
        const LessonSpec& lesson = lessonNamed(QTest::currentDataTag());
        const Law law = lawOf(lesson.key);
        const QString failures = faultsOverSeeds(12, [&](Dice& dice) {
            const Parameters values = anySetUp(lesson, law.fixed, dice);
            const Document document = oneLane(lesson.key, values);
            const Run run(document, law.seconds);
            const bool hasDiverged = run.lane().status() == Status::Diverged;
            const double fault = law.fault(run, document.experiment.parameters);
            if (fault <= law.tolerance && !hasDiverged) {
                return QString();
            }
            QString text = hasDiverged ? " diverged, with" : QString(" %1, with").arg(fault);
            for (const auto& [key, value] : values) {
                text += QString(" %1=%2").arg(key.c_str(), lesson.parameter(key).text(value).c_str());
            }
            return text;
        });
        QVERIFY2(failures.isEmpty(), qPrintable(failures));
    }
};

TIMESTEP_SUITE(LessonLawsTest)

} // namespace timestep

#include "lesson_laws_test.moc"
