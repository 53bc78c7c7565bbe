#include "tests/support/suite.h"

#include "engine/collide/contact.h"
#include "lessons/pong/court.h"
#include "tests/support/guides.h"

namespace timestep {

class PongTest : public QObject {
    Q_OBJECT

    /// Where a straight line ends up when it is folded between ±half.
    static double folded(double distance, double half)
    {
        return 2 * half / pi * std::asin(std::sin(pi * distance / (2 * half)));
    }

private slots:
    void wallsFoldAStraightLine()
    {
        Dice dice(1);
        for (int i = 0; i < 30; ++i) {
            const double speed = std::pow(10, dice.between(0, 4));
            const double angle = dice.between(-180, 180);
            const Run run(
                oneLane("pong", {{"left", "wall"}, {"right", "wall"}, {"speed", speed}, {"angle", angle}}),
                5);
            COMPARE_NEAR(run.last("x"), folded(5 * speed * std::cos(angle * degree), 3.9), 1e-6);
            COMPARE_NEAR(run.last("y"), folded(5 * speed * std::sin(angle * degree), 2.4), 1e-6);
            COMPARE_NEAR(run.last("speed"), speed, 1e-9 * speed);
        }
    }

    void theBallNeverEntersAMovingPaddle()
    {
        Dice dice(2);
        int hits = 0;
        for (int i = 0; i < 2000; ++i) {
            pong::Court court(oneLane("pong", {{"steer", i % 2 == 0}}).experiment.parameters);
            const Vec2 corner{court.paddleX(1), court.paddleLength / 2 + dice.between(-0.3, 0.3)};
            court.ball = {dice.between(2.5, 3.3), dice.between(-2, 2)};
            court.velocity = (corner - court.ball) * std::pow(10, dice.between(0.5, 3.5));
            for (int step = 0; step < 30; ++step) {
                pong::Paddle& paddle = court.paddles[1];
                paddle.velocity = 60 * (std::clamp(paddle.y + dice.between(-0.1, 0.1), -court.paddleReach(),
                                                   court.paddleReach()) -
                                        paddle.y);
                court.moveSwept(1.0 / 60);
                if (std::abs(court.ball.x) > 4) {
                    break;
                }
                QVERIFY(contactBetween(Hull::circle(court.ball, court.radius), court.paddleHull(1)).gap >
                        -1e-9);
                QVERIFY(std::abs(court.ball.y) < 2.4 + 1e-9);
            }
            hits += court.paddleHits > 0 ? 1 : 0;
        }
        QVERIFY(hits > 1000);
    }

    void aPaddleThatDoesNotSteerReflects()
    {
        const Run run(oneLane("pong", {{"steer", false}, {"right", "keys"}, {"angle", 5.0}}), 2.5);
        QCOMPARE(run.result("paddle_hits"), 1.0);
        COMPARE_NEAR(run.last("vx"), -4 * std::cos(5 * degree), 1e-12);
        COMPARE_NEAR(run.last("vy"), 4 * std::sin(5 * degree), 1e-12);
    }

    void theComputersFinishAMatch()
    {
        for (const char* level : {"easy", "normal", "hard"}) {
            const Run run(oneLane("pong", {{"left", "computer"}, {"difficulty", level}}), 1500);
            QCOMPARE(std::max(run.result("left_score"), run.result("right_score")), 5.0);
        }
    }

    void theGuideIsRight()
    {
        const Run walls(tried("pong", 0), 60);
        const double fromUpright = std::atan(std::abs(walls.last("vx") / walls.last("vy"))) / degree;
        QCOMPARE(answerFaults("pong", 0, {fromUpright, 90 - fromUpright, walls.last("speed")}), "");
        const Run naive(tried("pong", 1), 0.5, 1);
        QVERIFY(Run(tried("pong", 1), 5).lane().running() && !naive.lane().running());
        QCOMPARE(answerFaults("pong", 1, {naive.first("speed") * naive.lane().dt()}), "");
        QCOMPARE(Run(tried("pong", 2), 2.5, 0).result("paddle_hits"), 1.0);
        QVERIFY(Run(tried("pong", 2), 2.5, 1).result("paddle_hits") > 5);
    }
};

TIMESTEP_SUITE(PongTest)

} // namespace timestep

#include "pong_test.moc"
