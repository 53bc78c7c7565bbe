#include "tests/support/suite.h"

#include "lessons/catalogue.h"
#include "tests/support/guides.h"
#include "tests/support/pictures.h"
#include "workbench/document/edits.h"
#include "workbench/document/experiment_file.h"
#include "workbench/equations/equations.h"

#include <random>

namespace timestep {

class ModelTest : public QObject {
    Q_OBJECT

    static Document typed(const std::string& text, const std::vector<std::string>& sets = {})
    {
        Setup setup{.preset = "blank", .sets = sets};
        setup.sets.push_back("equations=" + text);
        return withSetup(openLesson(lessonNamed("model")), setup);
    }

    static QString refusalOf(const std::string& text)
    {
        try {
            readEquations(text);
        } catch (const Refusal& refusal) {
            return refusal.what();
        }
        return {};
    }

    static void addCarefulMethods()
    {
        QTest::addColumn<double>("tolerance");
        QTest::newRow("adaptive") << 1e-8;
        QTest::newRow("implicit-midpoint") << 1e-3;
        QTest::newRow("implicit-euler") << 0.06;
    }
    static std::string method() { return std::string("integrator=") + QTest::currentDataTag(); }

private slots:
    void theGuideIsRight()
    {
        const Run one(tried("model", 0), 20, 0);
        const Run other(tried("model", 0), 20, 1);
        QVERIFY(one.extent("energy").size() < 1e-6 && std::abs(one.last("θ2") - other.last("θ2")) > 0.5);
        QCOMPARE(answerFaults("model", 0, {one.last("energy")}), "");

        const double handover = pi / (std::sqrt(5.0) - 2);
        COMPARE_NEAR(Run(tried("model", 1), 13).last("x1"),
                     0.3 * (std::cos(26.0) + std::cos(13 * std::sqrt(5.0))), 1e-8);
        QCOMPARE(answerFaults("model", 1, {handover}), "");

        constexpr double period = 6.32591398; // Simó's
        const Run eight(withSetup(tried("model", 2), {.sets = {"dt=" + std::to_string(period / 10)}}),
                        period + 0.01);
        COMPARE_NEAR(eight.last("x1"), eight.first("x1"), 1e-4);
        QCOMPARE(answerFaults("model", 2, {period}), "");

        const double furthest = Run(tried("model", 3), 9, 0).last("x");
        QVERIFY(furthest > Run(tried("model", 3), 9, 1).last("x") &&
                furthest > Run(tried("model", 3), 9, 2).last("x"));
        QCOMPARE(answerFaults("model", 3, {furthest}), "");
        QCOMPARE(answerFaults("model", 4, {Run(tried("model", 4), 1000).last("x") / 1000}), "");
        QCOMPARE(answerFaults("model", 5, {Run(tried("model", 5), 30, 0).last("error")}), "");
        COMPARE_NEAR(Run(tried("model", 5), 30, 1).last("error"), 0, 1e-4);
        QCOMPARE(answerFaults("model", 6, {Run(tried("model", 6), 3.9).last("lag")}), "");
        QCOMPARE(answerFaults("model", 7, {Run(tried("model", 7), 60).last("z")}), "");
    }

    /// Each half swing takes π/ω, and loses 2f/k. It stays where the spring can no longer beat the friction.
    void dryFrictionStopsASpringWhereCoulombSays_data() { addCarefulMethods(); }
    void dryFrictionStopsASpringWhereCoulombSays()
    {
        QFETCH(double, tolerance);
        for (const char* friction :
             {"0.3*sign(x')", "if(x' > 0, 0.3, 0) - if(x' < 0, 0.3, 0)", "-0.3*sign(-x')"}) {
            const Run run(
                typed(fmt::format("F = {}\nx'' = -x - F\nx(0) = 2", friction), {method(), "dt=0.005"}), 20);
            COMPARE_NEAR(run.last("x"), -0.2, tolerance);
            COMPARE_NEAR(run.last("x'"), 0, 1e-12);
            COMPARE_NEAR(run.last("F"), 0.2, tolerance); // static friction is just what holds it
        }
    }

    void aGrowingPushBreaksABlockFree_data() { addCarefulMethods(); }
    void aGrowingPushBreaksABlockFree()
    {
        QFETCH(double, tolerance);
        const Document document = typed("x'' = t - 1.003*sign(x')", {method()});
        QCOMPARE(Run(document, 1).last("x"), 0.0);
        COMPARE_NEAR(Run(document, 3).last("x"), std::pow(1.997, 3) / 6, tolerance);
    }

    /// A block on a board on the floor. They share their momentum, and slide to rest as one.
    void twoFrictionsHoldAtOnce()
    {
        const Run run(typed("f = 2*sign(a' - b')\na'' = -f\nb'' = f - 0.5*sign(b')\na'(0) = 3.5"), 10);
        COMPARE_NEAR(run.last("a") - run.last("b"), 1.75, 1e-8);
        COMPARE_NEAR(run.last("b"), 0.75 + 1.5 * 1.5 / (2 * 0.25), 1e-8);
        COMPARE_NEAR(run.last("a'"), 0, 1e-12);
    }

    void aRelayBringsItsPlantToRest()
    {
        const Run run(typed("x'' = -sign(x) - x'\nx(0) = 1"), 60);
        QVERIFY(run.lane().running() && std::abs(run.last("x")) < 1e-9);
    }

    void noPulseIsSteppedOver()
    {
        std::mt19937 random(3);
        for (int trial = 0; trial < 30; ++trial) {
            const double at = std::uniform_real_distribution(0.1, 1.9)(random);
            const double half = std::pow(10, std::uniform_real_distribution(-5.0, -1.0)(random));
            for (const char* pulse : {"if(abs(t - c) < h, 1/(2*h), 0)", "((t - c)^2 < h^2)/(2*h)",
                                      "(c - h < t < c + h)/(2*h)", "max(0, 1 - abs(t - c)/h)/h"}) {
                const Run run(typed(fmt::format("c = {}\nh = {}\nx'' = {}", at, half, pulse),
                                    {"integrator=rk4", "dt=0.1"}),
                              2.2);
                COMPARE_NEAR(run.last("x'_exact"), 1, 1e-6);
            }
        }
        COMPARE_NEAR(Run(typed("n' = sin(2*pi*1000*t) > 0.5"), 1).last("n"), 1.0 / 3, 1e-8);
    }

    /// The flights make a geometric series.
    void bouncesEndWhenTheSeriesDoes()
    {
        for (const char* integrator : {"integrator=adaptive", "integrator=rk4", "integrator=verlet"}) {
            for (const double e : {0.0, 0.3, 0.9}) {
                const Run run(
                    typed(fmt::format("y'' = -9.81\ny(0) = 3.5\nwhen y < 1.5: y' = -{}*y'", e), {integrator}),
                    30);
                QVERIFY(run.lane().status() == Status::Finished && run.extent("y").low > 1.5 - 1e-9);
                COMPARE_NEAR(run.lane().endTime(), std::sqrt(4 / 9.81) * (1 + e) / (1 - e), 1e-5);
            }
        }
    }

    void aTestThatHoldsFromTheStartFiresOrIsReported()
    {
        const char* bouncing = "y'' = -10\ny'(0) = {}\nwhen y <= 0: y' = -0.8*y'";
        COMPARE_NEAR(Run(typed(fmt::format(fmt::runtime(bouncing), -5)), 0.5).last("y"), 0.75, 1e-9);
        COMPARE_NEAR(Run(typed(fmt::format(fmt::runtime(bouncing), 5)), 0.5).last("y"), 1.25, 1e-9);
        VERIFY_CONTAINS(
            Run(typed("T' = 1\nT(0) = 25\nwhen T > 21: stop"), 1).lane().simulation()->caveat().c_str(),
            "line 3");
    }

    void aBodyRestsOnAFloorAndJumpsAgain()
    {
        const Run run(
            typed("y'' = if(y > 0, -20, 0)\ny(0) = 1\nwhen y < 0: y' = 0, y = 0\nwhen t > 1: y' = 10"), 1.5);
        COMPARE_NEAR(run.last("y"), 2.5, 1e-9);
    }

    void anEventThatOnlyCountsFiresOnceEachTime()
    {
        QCOMPARE(Run(typed("x'' = -x\nx(0) = 1\nn' = 0\nwhen x < 0: n = n + 1", {"dt=7"}), 63).last("n"),
                 10.0);
    }

    /// Galperin's blocks: with a mass ratio of 100² they collide 314 times.
    void collidingBlocksCountPi()
    {
        const Run run(typed("M = 10000\na'' = 0\nb'' = 0\nn' = 0\na(0) = 1\nb(0) = 2\nb'(0) = -1\n"
                            "when a < 0: a' = -a', n = n + 1\n"
                            "when b < a: a' = ((1 - M)*a' + 2*M*b')/(1 + M), b' = ((M - 1)*b' + 2*a')/(1 + "
                            "M), n = n + 1"),
                      300);
        QCOMPARE(run.last("n"), 314.0);
    }

    void aLawNeedNotReachPastItsSwitch()
    {
        const Run run(typed("x'' = if(x < 0, 1000*(-x)^1.5, 0)\nx(0) = 1\nx'(0) = -2"), 2);
        COMPARE_NEAR(run.last("x'"), 2, 1e-7);
    }

    void textAsPeopleSaveItGivesTheSameRun()
    {
        const Run plain(typed("w = 2\nq'' = -w^2*sin(q)\nq(0) = 0.5"), 1);
        const Run pasted(typed("\uFEFFω\u00a0= 2 [rad/s] from 0 to 9 // stiff\r\n\tθ″ = −ω²·Sin(θ);\r\n\r\nθ "
                               "(0) = 0.5 # start\r\n"),
                         1);
        QVERIFY(plain.rows() == pasted.rows());
    }

    void aTextbooksWaysOfWritingGiveTheClosedForm()
    {
        // x = e^(−t)·(cos 2t + sin 2t)
        for (const char* text :
             {"m = 2 kg; b = 4 N s/m; k = 10 N/m\nm x'' + b x' + k x = 0\nx(0) = 1, x'(0) = 1",
              "d²x/dt² + 2 dx/dt = -5x\nx0 = 1\nv0 = 1 m/s", "ẍ = -2ẋ - 5x(t)\nx_0 = 1; x'(0) = 2*sin(30°)",
              "dx/dt = v\n2 dv/dt = -4v - 10x\nx(0) = 1\nv0 = 1\nstop when t > 5 && x < 9",
              "a = 30 deg\nx''(t) = lerp(0, -2x', 1) - hypot(3, 4)*x\nx(0) = 1\nx'(0) = 2 sin(a)"}) {
            COMPARE_NEAR(Run(typed(text), 1).last("x"), std::exp(-1) * (std::cos(2) + std::sin(2)), 1e-9);
        }
        QCOMPARE(Run(typed("x0 = 1\nx'' = x0 - x"), 1).first("x"), 0.0); // here it is the place of rest
    }

    /// Each has a corner, a pulse or a pole that a series cannot see or pass, or needs one of its
    /// recurrences.
    void smoothLookingModelsFollowTheirClosedForms()
    {
        const double top = std::atan(2.0); // when a throw at twice its terminal speed turns round
        for (const auto& [text, expected] : std::initializer_list<std::pair<const char*, double>>{
                 {"x' = -1 - x*sqrt(x^2)\nx(0) = 2", -std::tanh(3 - top)},
                 {"x' = exp(-((t - 2)/0.02)^2)\nx(0) = 1", 1 + 0.02 * std::sqrt(pi)},
                 {"x' = 1/(1 + ((t - 2)/1e-3)^2)\nx(0) = 1", 1 + 1e-3 * (std::atan(1e3) + std::atan(2e3))},
                 {"x' = x^0.25\nx(0) = 1", std::pow(1 + 0.75 * 3, 4.0 / 3)},
                 {"x' = t^5", 121.5},
                 {"x' = cos(x)", std::asin(std::tanh(3))},
                 {"x' = -sin(x)\nx(0) = 2", 2 * std::atan(std::tan(1) * std::exp(-3))},
                 {"x'' = -1e6*x\nx(0) = 1e-3", 1e-3 * std::cos(3000)}}) {
            COMPARE_NEAR(Run(typed(text), 3).last("x"), expected, 1e-9);
        }
    }

    void aSliderThatMovesMidRunTakesEffectAtOnce()
    {
        Document document = typed("k = 1\nx' = k*x\nx(0) = 1");
        document.time = 0.1;
        setShared(document, {{"k", -2.0}});
        COMPARE_NEAR(Run(document, 1).last("x"), std::exp(0.1 - 1.8), 1e-13);
    }

    void aSlowSwingSaysWhatSpanWouldShowIt()
    {
        VERIFY_CONTAINS(textOf(Run(typed("x'' = -x/1e6\nx(0) = 1"), 0).frame().notes), "span(20000)");
        QVERIFY(Run(typed("x'' = -x\nx(0) = 1"), 0).frame().notes.empty());
    }

    void aMistakeIsRefusedByItsLine()
    {
        for (const auto& [text, words] : std::initializer_list<std::pair<const char*, const char*>>{
                 {"x'' = -k*x", "line 1: \"k\" is not known"},
                 {"x'' = a\na = b\nb = a", "line 2: a is defined in a circle"},
                 {"x'' = x''", "circle"},
                 {"x'' = 0\nx = 1", "line 2: x is defined already, on line 1. A starting value"},
                 {"x'' = 0\nk = 1,5", "line 2: a comma"},
                 {"x''^2 = 1", "solved for x''"},
                 {"x'' + y'' = 1", "of x'' or of y''"},
                 {"m = 2\nL = 0.5 m\nx'' = L", "line 2: m could be a unit"},
                 {"m = 500 g\nx'' = m", "write 0.5 for SI units"},
                 {"m = 2\ng = 9\nx'' = mg", "m*g"},
                 {"θ'' = -sinθ", "sin(θ)"},
                 {"x'' = -v", "written x'"},
                 {"x'' = 0\nv(0) = 1", "written x'"},
                 {"x'' = floor(x)", "no function floor"},
                 {"x'' = sin(30)", "30°"},
                 {"a = 30\nx'' = sin(a)", "line 1: sin, cos and tan take radians"},
                 {"θ'' = -sin(θ)\nθ(0) = 3 [deg]", "line 2: sin, cos and tan take radians"},
                 {"x'' = 0\ny(0) = 1", "line 2: y has no equation"},
                 {"x'' = 0\nx(0) = t", "starting value"},
                 {"x'' = 0\nwhen x = 0: stop", "< or >"},
                 {"x'' = 0\nball(x)", "ball(x, y, radius)"},
                 {"x'' = 0\ngraph(k)", "graph shows"},
                 {"x' = 1\ndt = 0", "line 2: a time"},
                 {"a = 30 [deg]\nx'' = sin(a)", "line 1: sin, cos and tan take radians"},
                 {"k = 1", "nothing moves"}}) {
            VERIFY_CONTAINS(refusalOf(text), words);
        }
        std::string many;
        for (std::size_t i = 0; i <= Equations::mostVariables; ++i) {
            many += fmt::format("x{}' = 1\n", i);
        }
        VERIFY_CONTAINS(refusalOf(many), "at most 100 variables");
    }

    void aSignalWithNoValueEndsTheRunAndIsNamed()
    {
        const Run run(typed("x' = -1\nx(0) = 1\nroot = sqrt(x)"), 2);
        QCOMPARE(run.lane().ending()->how, "had no value for root");
    }

    void editingKeepsWhatStillMakesSense()
    {
        Document document =
            withSetup(typed("k = 1\nc = 1\nx'' = -k*x - c*x'", {"k=5", "c=2"}), {.compares = {"x(0)=1,2"}});
        setSource(document, "k = 1\nc = 3\nx'' = -k*x - c*x'\ny' = 1");
        QVERIFY(document.experiment.parameters.number("k") == 5 &&
                document.experiment.parameters.number("c") == 3);
        QVERIFY(document.experiment.lanes.size() == 2 && document.view.graphs.size() == 3);
        QVERIFY(readExperiment(writeExperiment(document), catalogue()).opening() == document);
        setSource(document, "z' = 1");
        QVERIFY(document.experiment.lanes.size() == 1 && runsAndDraws(document));
    }

    void draggingABallSetsTheAnglesThatPutItThere()
    {
        const Frame frame = Run(openLesson(lessonNamed("model")), 1).frame();
        const Parameters starts = frame.handles.at(1).sets({0.6, -1.1});
        const Vec2 end = heading(starts.number("θ1(0)") * degree) + heading(starts.number("θ2(0)") * degree);
        COMPARE_NEAR(end.y, 0.6, 1e-4);
        COMPARE_NEAR(end.x, 1.1, 1e-4);
    }

    void aFileOfVersionOneKeepsItsFormulasMeaning()
    {
        const Lecture old = readExperiment(R"({"format": ")" + std::string(experimentFormat) +
                                               R"(", "version": 1, "lesson": "force-law",
            "parameters": {"acceleration": "-K*X", "k": 4, "x0": 1}})",
                                           catalogue());
        COMPARE_NEAR(Run(old.opening(), 1).last("x"), std::cos(2.0), 1e-8);
    }
};

TIMESTEP_SUITE(ModelTest)

} // namespace timestep

#include "model_test.moc"
