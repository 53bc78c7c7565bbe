#include "lessons/catalogue.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"
#include "workbench/document/setup.h"
#include "workbench/lab/arithmetic.h"
#include "workbench/lab/laboratory.h"
#include "workbench/lab/sweep_study.h"
#include "workbench/lesson/methods.h"

namespace timestep {

class LabTest : public QObject {
    Q_OBJECT

    static Findings study(Document document, Study which)
    {
        Headway headway;
        document.view.study = which;
        return complete(Laboratory().investigate(document, headway));
    }

private slots:
    void theFittedOrdersAreTheTextbooks()
    {
        const std::vector<std::pair<const char*, double>> orders{{"explicit-euler", 1},
                                                                 {"semi-implicit-euler", 1},
                                                                 {"implicit-euler", 1},
                                                                 {"midpoint", 2},
                                                                 {"verlet", 2},
                                                                 {"rk4", 4},
                                                                 {"implicit-midpoint", 2},
                                                                 {"custom", 1}};
        for (const auto& [lesson, changes] :
             {std::pair<std::string, Parameters>{"spring", {{"damping", 0.4}}},
              {"pendulum", {}},
              {"orbit", {}}}) {
            for (const auto& [method, order] : orders) {
                const Convergence found =
                    study(oneLane(lesson, changes.with({{"integrator", method}})), Study::Convergence)
                        .convergence[0];
                QVERIFY2(found.order && std::abs(*found.order - order) < 0.1,
                         fmt::format("{} {}: {}", lesson, method, verdictOn(found)).c_str());
            }
        }
    }

    void aMethodThatIsExactSaysSo()
    {
        const Convergence found =
            study(oneLane("motion", {{"integrator", "verlet"}}), Study::Convergence).convergence[0];
        QVERIFY(found.isExact && !found.order);
    }

    void theMapHasTheKnownLimits()
    {
        COMPARE_NEAR(stabilityLimit(Method::SemiImplicitEuler, 0).value(), 2, 1e-6);
        COMPARE_NEAR(stabilityLimit(Method::Rk4, 0).value(), 2 * std::sqrt(2.0), 1e-6);
        COMPARE_NEAR(stabilityLimit(Method::ExplicitEuler, 0.3).value(), 0.6, 1e-6);
        QVERIFY(!stabilityLimit(Method::ImplicitEuler, 0));
        const Findings typed = study(oneLane("spring", {{"integrator", "custom"},
                                                        {"mass", 2.0},
                                                        {"stiffness", 50.0},
                                                        {"damping", 4.0},
                                                        {"dt", 0.1}}),
                                     Study::Stability);
        COMPARE_NEAR(typed.maps[0]->undampedLimit.value(), 2, 1e-6);
        COMPARE_NEAR(length(typed.settings[0]->place - Vec2{0.5, 0.2}), 0, 1e-6);
        COMPARE_NEAR(typed.settings[0]->changesFor({1, 0.5}).number("damping"), 10, 1e-5);
    }

    void theScoreboardFollowsTheClosedForms()
    {
        Document document =
            withSetup(openLesson(lessonNamed("euler")),
                      {.sets = {"dt=0.05"}, .compares = {"integrator=explicit-euler,verlet,rk4"}});
        document.time = 10;
        const std::vector<Score> scores = study(document, Study::Scoreboard).scores;
        COMPARE_NEAR(scores[0].energyDrift.value(), std::pow(1.01, 200) - 1, 1e-9);
        COMPARE_NEAR(scores[1].phaseLead.value(), 6 * 180 * (1 - 0.05 / std::asin(0.05)),
                     0.01); // at the sixth turn
        QVERIFY(scores[0].evaluations == 200 && scores[1].evaluations == 201 && scores[2].evaluations == 800);
        equaliseCost(document);
        QVERIFY(document.experiment.laneStep(1) == 0.05 && document.experiment.laneStep(2) == 0.2);
    }

    void theArithmeticIsOfTheStepThatIsTaken()
    {
        for (const Choice& method : lessonNamed("euler").parameter("integrator").choices) {
            const Document document = oneLane("euler", {{"integrator", method.key}, {"dt", 0.25}});
            const StepRecord step = recordStep(Run(document, 0.5).lane(), document.experiment, 0).value();
            QVERIFY(step.after.x == Run(document, 0.75).last("x"));
            COMPARE_NEAR(step.truth.back().x,
                         step.before.x * std::cos(0.5) + step.before.v / 2 * std::sin(0.5), 1e-12);
            VERIFY_CONTAINS(textOf(arithmeticOf(step)), "This step's error");
        }
        const Document first = oneLane("euler", {{"dt", 0.25}});
        VERIFY_CONTAINS(textOf(arithmeticOf(*recordStep(Run(first, 0).lane(), first.experiment, 0))),
                        "= 1 + (−1)·0.25 = 0.75");
    }

    void aSweepFollowsThePendulumsPeriod()
    {
        Document document = oneLane("pendulum");
        document.view.sweep = {"angle", "period", {10, 170}, 5};
        const std::vector<Vec2> points = study(document, Study::Sweep).swept[0].points;
        QCOMPARE(points.size(), 5U);
        for (const Vec2 point : points) {
            COMPARE_NEAR(point.y, 4 / std::sqrt(9.81) * std::comp_ellint_1(std::sin(point.x * degree / 2)),
                         1e-6);
        }
    }

    void aSweepFindsThePeakBetweenItsPoints()
    {
        Document document = oneLane("cannon", {{"drag", 0.0}, {"height", 0.0}});
        document.view.sweep = {"angle", "range", {3, 80}, 20};
        COMPARE_NEAR(peakOf(study(document, Study::Sweep).swept[0].points).value_or(0), 45, 0.02);
    }

    void runsAtDifferentStepsEndTogether()
    {
        Document document = oneLane("euler", {{"stiffness", 4.0}, {"mass", 1.0}});
        document.view.span = 1;
        document.view.sweep = {"dt", "x_exact", {0.3, 0.7}, 3};
        const std::vector<Vec2> points = study(document, Study::Sweep).swept[0].points;
        QCOMPARE(points.size(), 3U);
        for (const Vec2 point : points) {
            COMPARE_NEAR(point.y, std::cos(2), 1e-12);
        }
    }

    void lanesThatDifferOnlyInWhatIsSweptAreOne()
    {
        Document document = withSetup(oneLane("pendulum"), {.compares = {"angle=10,90"}});
        document.view.sweep = {"angle", "period", {10, 20}, 2};
        QCOMPARE(study(document, Study::Sweep).swept.size(), 1U);
    }

    void everyLessonCanBeStudied()
    {
        for (const LessonSpec& lesson : catalogue()) {
            Document document =
                lesson.key == "cloth"
                    ? oneLane("cloth", {{"method", "springs"}, {"columns", 3.0}, {"rows", 3.0}})
                    : openLesson(lesson);
            document.experiment.lanes.resize(1);
            document.view.span = document.time = 0.1;
            document.view.sweep.points = 2;
            QCOMPARE(study(document, Study::Sweep).swept.size(), 1U);
            QCOMPARE(offersStudy(lesson, Study::Convergence),
                     document.experiment.parameters.contains("integrator"));
            if (offersStudy(lesson, Study::Convergence)) {
                QVERIFY2(!study(document, Study::Convergence).convergence[0].points.empty(),
                         lesson.key.c_str());
                QVERIFY2(study(document, Study::Scoreboard).scores[0].evaluations > 0, lesson.key.c_str());
                QVERIFY2(recordStep(Run(document, 0.1).lane(), document.experiment, 0) ||
                             lesson.schedule.rowInterval,
                         lesson.key.c_str());
            }
        }
    }
};

TIMESTEP_SUITE(LabTest)

} // namespace timestep

#include "lab_test.moc"
