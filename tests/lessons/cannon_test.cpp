#include "tests/support/suite.h"

#include "tests/support/guides.h"
#include "workbench/document/edits.h"

namespace timestep {

class CannonTest : public QObject {
    Q_OBJECT

private slots:
    void rangeIsRightAtAnyStep()
    {
        Dice dice(1);
        for (int i = 0; i < 40; ++i) {
            const double speed = dice.between(1, 200);
            const double angle = dice.between(-5, 89);
            const double height = dice.between(0, 30);
            const Run run(oneLane("cannon", {{"speed", speed},
                                             {"angle", angle},
                                             {"height", height},
                                             {"dt", std::pow(10, dice.between(-2, 2))}}),
                          400);
            const Vec2 v = heading(angle * degree) * speed;
            const double time = (v.y + std::sqrt(v.y * v.y + 2 * 9.81 * height)) / 9.81;
            COMPARE_NEAR(run.result("flight_time"), time, 1e-9);
            COMPARE_NEAR(run.result("range"), v.x * time, 1e-7);
            COMPARE_NEAR(run.result("apex"), height + std::pow(std::max(0.0, v.y), 2) / (2 * 9.81), 1e-7);
        }
    }

    void linearDragAndWindFollowTheirClosedForm()
    {
        for (const double rate : {0.1, 3.0, 200.0}) {
            const Run run(
                oneLane("cannon", {{"linear_drag", rate}, {"wind", -4.0}, {"angle", 30.0}, {"speed", 40.0}}),
                60);
            const double t = run.result("flight_time");
            const double reach = -std::expm1(-rate * t) / rate;
            COMPARE_NEAR((20 + 9.81 / rate) * reach - 9.81 * t / rate, 0, 1e-8);
            COMPARE_NEAR(run.result("range"), -4 * t + (20 * std::sqrt(3) + 4) * reach, 1e-7);
        }
    }

    void aShotStraightUpFollowsQuadraticDrag()
    {
        const Run run(oneLane("cannon", {{"drag", 0.05}, {"mass", 0.02}, {"angle", 90.0}, {"speed", 80.0}}),
                      60);
        COMPARE_NEAR(run.result("apex"), 0.02 / 0.1 * std::log1p(0.05 * 6400 / (0.02 * 9.81)), 1e-8);
        QCOMPARE(run.result("range"), 0.0);
    }

    void aShotIntoTheGroundGoesNowhere()
    {
        for (const double angle : {-10.0, 0.0}) {
            const Run run(oneLane("cannon", {{"angle", angle}, {"height", 0.0}}), 1);
            QVERIFY(run.result("range") == 0 && run.result("flight_time") == 0);
        }
    }

    void bouncesEndInRest()
    {
        // Each flight is e² as long as the one before.
        const Run run(oneLane("cannon", {{"restitution", 0.6}}), 60);
        QCOMPARE(run.lane().status(), Status::Finished);
        COMPARE_NEAR(run.last("x"), 900 / 9.81 / (1 - 0.36), 2e-3);
        QVERIFY(run.extent("y").low >= 0);
    }

    void aShotThatNeverLandsHasNoRange()
    {
        const Run run(oneLane("cannon", {{"gravity", 0.0}}), 100);
        QVERIFY(run.lane().running() && !run.lane().simulation()->results().contains("range"));
    }

    void theAimIsForTheNextShot()
    {
        Document document = oneLane("cannon");
        document.time = 1;
        setShared(document, {{"angle", 15.0}});
        document.time = 6;
        recordKey(document, {"enter", true});
        const Run run(document, 20);
        COMPARE_NEAR(run.result("range"), 900 / 9.81, 1e-7);
        COMPARE_NEAR(run.last("x"), 450 / 9.81, 1e-7);
    }

    void theGuideIsRight()
    {
        const auto result = [](std::size_t prompt, std::size_t lane, const char* key) {
            return Run(tried("cannon", prompt), 60, lane).result(key);
        };
        COMPARE_NEAR(result(0, 0, "range"), result(0, 1, "range"), 1e-8);
        QCOMPARE(
            answerFaults("cannon", 0,
                         {result(0, 0, "range"), result(0, 1, "flight_time"), result(0, 0, "flight_time")}),
            "");
        COMPARE_NEAR(result(1, 0, "flight_time"), result(1, 1, "flight_time"), 1e-10);
        QCOMPARE(answerFaults("cannon", 1, {result(1, 0, "flight_time")}), "");
        QCOMPARE(answerFaults("cannon", 2, {result(2, 1, "range"), 40, result(2, 2, "range"), 45}), "");
        QCOMPARE(answerFaults("cannon", 3, {result(3, 1, "range"), result(3, 0, "range")}), "");
    }
};

TIMESTEP_SUITE(CannonTest)

} // namespace timestep

#include "cannon_test.moc"
