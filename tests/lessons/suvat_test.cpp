#include "tests/support/suite.h"

#include "lessons/suvat/question.h"
#include "tests/support/guides.h"

namespace timestep {

class SuvatTest : public QObject {
    Q_OBJECT

    static Parameters asking(const std::string& given, const suvat::Values& values)
    {
        Parameters parameters{{"given", given}};
        for (const char letter : lowerCase(given)) {
            parameters[{letter}] = values[letter];
        }
        return parameters;
    }

private slots:
    void allTenChoicesRecoverAMotion()
    {
        Dice dice(3);
        for (int i = 0; i < 40; ++i) {
            suvat::Values truth{.u = dice.between(-20, 20),
                                .a = i % 8 == 0 ? 0 : dice.between(-9, 9),
                                .t = dice.between(0.2, 6)};
            truth.v = truth.u + truth.a * truth.t;
            truth.s = truth.u * truth.t + truth.a * truth.t * truth.t / 2;
            for (std::string given : suvat::givenChoices()) {
                if (given == "uva" && truth.a == 0) {
                    continue; // any time fits
                }
                std::rotate(given.begin(), given.begin() + i % 3, given.end());
                const Run run(oneLane("suvat", asking(given, truth).with({{"dt", 0.7}})), 1e4);
                const bool isSecond =
                    run.result("solutions") == 2 && std::abs(run.result("t_2") - truth.t) < 1e-7;
                for (const char letter : suvat::letters) {
                    const std::string key = isSecond && letter != 's' && letter != 'a'
                                                ? std::string{letter} + "_2"
                                                : std::string{letter};
                    COMPARE_NEAR(run.result(key), truth[letter], 1e-7);
                }
                QCOMPARE(run.lane().status(), Status::Finished);
                QCOMPARE(run.lane().time(), run.result("t"));
                COMPARE_NEAR(run.last("x"), truth.s, 1e-9);
            }
        }
    }

    void explainsWhenThereIsNoOneAnswer()
    {
        const auto refusal = [](const std::string& given, const suvat::Values& values) {
            return refusalOf([&] {
                lessonNamed("suvat").schedule.check(
                    oneLane("suvat", asking(given, values)).experiment.parameters);
            });
        };
        VERIFY_CONTAINS(refusal("sua", {.s = 25, .u = 20, .a = -9.81}),
                        "it never reaches 25 m: it turns back at 20.4 m");
        VERIFY_CONTAINS(refusal("sua", {.s = -5, .u = 2, .a = 1}), "never");
        VERIFY_CONTAINS(refusal("sua", {.s = 5}), "never");
        VERIFY_CONTAINS(refusal("sva", {.s = 100, .v = 1, .a = 2}), "never");
        VERIFY_CONTAINS(refusal("suv", {.s = 3, .u = 2, .v = -2}), "never");
        VERIFY_CONTAINS(refusal("uva", {.u = 1, .v = 5, .a = -1}), "never");
        VERIFY_CONTAINS(refusal("sut", {.s = 1}), "never");
        VERIFY_CONTAINS(refusal("uva", {.u = 2, .v = 2}), "infinitely many");
        VERIFY_CONTAINS(refusal("suv", {.u = 2, .v = -2}), "infinitely many");
        QCOMPARE(refusal("sua", {.s = 20 * 20 / (2 * 9.81), .u = 20, .a = -9.81}), ""); // just the top
    }

    void showsItsWorking()
    {
        const QString board =
            textOf(Run(oneLane("suvat", asking("sua", {.s = 15, .u = 20, .a = -10})), 0).frame().board);
        VERIFY_CONTAINS(board, "from v² = u² + 2a·s");
        VERIFY_CONTAINS(board, "t = (v − u)/a = (10 − 20)/(−10) = 1 s");
        VERIFY_CONTAINS(board, "t = (v − u)/a = ((−10) − 20)/(−10) = 3 s");
    }

    void eachEulerMissesByHalfAStepsWorth()
    {
        const Parameters fall = asking("uat", {.a = 9.81, .t = 1});
        COMPARE_NEAR(Run(oneLane("suvat", fall.with({{"integrator", "explicit-euler"}})), 1).last("x"),
                     4.905 * 59 / 60, 1e-12);
        COMPARE_NEAR(Run(oneLane("suvat", fall.with({{"integrator", "semi-implicit-euler"}})), 1).last("x"),
                     4.905 * 61 / 60, 1e-12);
    }

    void practiceMarksTheAnswer()
    {
        for (int problem = 1; problem <= 200; ++problem) {
            const auto ask = [&](double reply) {
                return suvat::Question(
                    oneLane("suvat", {{"practice", true}, {"problem", 1.0 * problem}, {"answer", reply}})
                        .experiment.parameters);
            };
            const suvat::Question open = ask(0);
            QVERIFY(!open.motion);
            const suvat::Values& k = open.known;
            COMPARE_NEAR(k.v * k.v, k.u * k.u + 2 * k.a * k.s, 1e-9);
            const char asked = textOf(open.board).section("find ", 1)[0].toLatin1();
            COMPARE_NEAR(open.answer.solutions.at(0)[asked], k[asked], 1e-9);
            VERIFY_CONTAINS(textOf(ask(k[asked] * 1.002).board), "Right");
            VERIFY_CONTAINS(textOf(ask(k[asked] * 1.02).board), "is not right");
        }
    }

    void theGuideIsRight()
    {
        const auto run = [](std::size_t prompt, std::size_t lane) {
            return Run(tried("suvat", prompt), 20, lane);
        };
        QCOMPARE(answerFaults("suvat", 0, {run(0, 1).last("x"), run(0, 0).last("x")}), "");
        QCOMPARE(answerFaults("suvat", 1, {run(1, 0).result("t"), run(1, 0).lane().time()}), "");
        QCOMPARE(answerFaults("suvat", 2, {run(2, 0).extent("x").high}), "");
        for (const std::size_t lane : {1, 2}) {
            QCOMPARE(answerFaults("suvat", 3, {-run(3, 0).last("error"), run(3, lane).last("error")}), "");
        }
    }
};

TIMESTEP_SUITE(SuvatTest)

} // namespace timestep

#include "suvat_test.moc"
