#include "tests/support/suite.h"

#include "lessons/cannon/challenge.h"
#include "tests/support/runs.h"
#include "tests/support/window_driver.h"
#include "ui/model/run_controls.h"
#include <QLineEdit>

namespace timestep {

class GamesTest : public QObject {
    Q_OBJECT

    /// A game in the real window, whose clock moves only when it is told to.
    struct Game : WindowDriver {
        Game(const std::string& lesson, const Setup& setup)
            : WindowDriver(withSetup(openLesson(lessonNamed(lesson)), setup), MainWindow::smallestSize)
        {
            player().setSpeed(0);
        }
        void hold(Qt::Key key, bool down)
        {
            if (std::exchange(held[key], down) != down) {
                QTest::keyEvent(down ? QTest::Press : QTest::Release, window.windowHandle(), key);
            }
        }
        void wait(double seconds) { seek(player().now() + seconds); }
        QString banner() { return QString::fromStdString(shown().lanes[0].frame.banner); }

        std::map<Qt::Key, bool> held;
    };

    /// Meets the ball with the middle of the paddle.
    static void playPong(Game& game)
    {
        while (!game.shown().ended) {
            const double ahead = game.value("y") + 0.1 * game.value("vy") - game.value("left_paddle");
            game.hold(Qt::Key_Up, ahead > 0.3);
            game.hold(Qt::Key_Down, ahead < -0.3);
            game.wait(0.075);
        }
    }

private slots:
    void pongIsWonByFollowingTheBall()
    {
        Game game("pong", {.sets = {"points=2"}});
        playPong(game);
        QCOMPARE(game.banner(), "You win");
        const Document played = game.session().document();
        QVERIFY(Run(played, 1000).lane().row() == game.shown().lanes[0].now.row);
    }

    void pongWaitsForAClickAndItsPaddleFollowsThePointer()
    {
        Game game("pong", {});
        game.goTo("euler");
        game.goTo("pong");
        QVERIFY(isAtReadyScreen(game.session()));
        const QPointF centre = game.find<SceneView>()->toPixels(0, {});
        game.dragInScene({-1, 0}, {-2, 1.5});
        QVERIFY(game.player().isPlaying());
        game.wait(0.5);
        QVERIFY(std::abs(game.value("left_paddle") - 1.5) < 0.05);
        QCOMPARE(game.find<SceneView>()->toPixels(0, {}), centre);
    }

    void aHitIsSeenBeforeTheNextTarget()
    {
        const double range = cannon::Challenge(1).target().middle();
        const double speed = std::sqrt(range * 9.81 / std::sin(120 * degree));
        Game game("cannon",
                  {.sets = {"challenge=on", "seed=1", "angle=60", "speed=" + std::to_string(speed)}});
        game.press(Qt::Key_Return);
        game.wait(20);
        QCOMPARE(game.banner(), "Hit! +100");
        QVERIFY(game.shown().lanes[0].frame.cues.back().kind == Cue::Kind::Score);
        game.press(Qt::Key_Return);
        QCOMPARE(game.banner(), "");
    }

    void pongIsLostAndStartedAgain()
    {
        Game game("pong", {});
        game.hold(Qt::Key_W, true);
        game.wait(300);
        QCOMPARE(game.banner(), "You lose");
        game.hold(Qt::Key_W, false);
        game.press(Qt::Key_R);
        QVERIFY(game.banner().isEmpty() && game.session().experiment().inputs.empty());
    }

    void theLanderCrashesRewindsAndLands()
    {
        Game game("lander", {});
        game.wait(20);
        VERIFY_CONTAINS(game.banner(), "Crashed");
        game.press(Qt::Key_B);
        QVERIFY(game.banner().isEmpty() && game.value("y") > 45);
        while (!game.shown().ended) {
            game.hold(Qt::Key_Up, -game.value("vy") > 1 + std::sqrt(3 * std::max(0.0, game.value("y") - 1)));
            game.wait(0.1);
        }
        VERIFY_CONTAINS(game.banner(), "Soft landing");

        const Row landed = game.shown().lanes[0].now.row;
        game.press(Qt::Key_P);
        QCOMPARE(game.value("y"), 100.0);
        game.wait(100);
        QVERIFY(game.shown().lanes[0].now.row == landed);
    }

    void playingOnAfterARewindTakesTheControls()
    {
        Game game("lander", {});
        game.wait(3);
        game.hold(Qt::Key_Up, true);
        game.wait(1);
        game.hold(Qt::Key_Up, false);
        game.player().pause();
        game.seek(2);
        game.press(Qt::Key_Space);
        game.wait(3);
        QCOMPARE(game.value("fuel"), 500.0);
    }

    void theCannonsChallengeIsWon()
    {
        Game game("cannon", {.preset = "challenge", .sets = {"angle=60"}});
        for (cannon::Challenge course(1); !course.isOver(); course.judge(game.value("x"))) {
            const double speed = std::sqrt(course.target().middle() * 9.81 / std::sin(120 * degree));
            const auto presses = std::lround((speed - game.session().presentValues().number("speed")) / 0.4);
            for (int i = 0; i < std::abs(presses); ++i) {
                game.press(presses > 0 ? Qt::Key_Right : Qt::Key_Left);
            }
            game.press(Qt::Key_Return);
            game.wait(10);
        }
        QCOMPARE(game.banner(), "You win, with 500 points");
    }

    void theCannonsChallengeIsLost()
    {
        Game game("cannon", {.preset = "challenge", .sets = {"speed=3"}});
        for (int shot = 0; shot < cannon::Challenge::shotCount; ++shot) {
            QCOMPARE(game.banner(), "");
            game.press(Qt::Key_Return);
            game.wait(10);
        }
        VERIFY_CONTAINS(game.banner(), "Out of shots");
    }

    void everyLaneGetsTheKeyAndShowsItAtOnce()
    {
        Game game("lander", {.compares = {"gravity=1,2"}});
        game.wait(1);
        game.hold(Qt::Key_Up, true);
        QVERIFY(game.value("thrust", 0) == 6000 && game.value("thrust", 1) == 6000);
    }

    void losingTheFocusLetsGoOfAKey()
    {
        Game game("lander", {});
        game.hold(Qt::Key_Up, true);
        game.wait(1);
        game.find<QLineEdit>()->setFocus();
        game.wait(1);
        COMPARE_NEAR(game.value("fuel"), 498, 1e-9);
    }

    void paddleKeysGoByTheirPlaces()
    {
        // X11's numbers for the places of QWERTY's W, S and Z.
        constexpr int placeOfW = 25;
        constexpr int placeOfS = 39;
        constexpr int placeOfZ = 52;
        const auto moveFor = [](int key, int place) {
            Game game("pong", {});
            QKeyEvent press(QEvent::KeyPress, key, {}, place, 0, 0, QChar(key));
            QApplication::sendEvent(game.find<SceneView>(), &press);
            game.wait(0.2);
            return game.value("left_paddle");
        };
        QVERIFY(moveFor(Qt::Key_Z, placeOfW) > 0 && moveFor(Qt::Key_W, placeOfZ) == 0); // AZERTY
        QVERIFY(moveFor(u'Ц', placeOfW) > 0 && moveFor(u'Ы', placeOfS) < 0);
    }
};

TIMESTEP_SUITE(GamesTest)

} // namespace timestep

#include "games_test.moc"
