#include "tests/support/suite.h"

#include "tests/support/runs.h"
#include "ui/model/player.h"

namespace timestep {

class PlayerTest : public QObject {
    Q_OBJECT

    static bool settles(Player& player)
    {
        while (!player.isSettled()) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
        return player.snapshot() != nullptr;
    }

private slots:
    void showsTheSameBitsHoweverItIsPlayed_data()
    {
        QTest::addColumn<double>("frame");
        QTest::addColumn<double>("speed");
        QTest::addColumn<bool>("stalls");
        QTest::addColumn<bool>("scrubs");
        QTest::newRow("30 Hz") << 1.0 / 30 << 1.0 << false << false;
        QTest::newRow("144 Hz") << 1.0 / 144 << 1.0 << false << false;
        QTest::newRow("slow motion") << 1.0 / 60 << 0.1 << false << false;
        QTest::newRow("ten times") << 1.0 / 60 << 10.0 << false << false;
        QTest::newRow("stalling") << 1.0 / 60 << 1.0 << true << false;
        QTest::newRow("scrubbed") << 1.0 / 60 << 1.0 << false << true;
    }

    void showsTheSameBitsHoweverItIsPlayed()
    {
        QFETCH(double, frame);
        QFETCH(double, speed);
        QFETCH(bool, stalls);
        QFETCH(bool, scrubs);
        Document document = withSetup(openLesson(lessonNamed("euler")),
                                      {.compares = {"integrator=verlet,rk4", "dt=0.01,1/70"}});
        document.experiment.inputs = sortedLog({{1.004, Parameters{{"mass", 0.3}}}});
        const std::array straight{Run(document, 6, 0), Run(document, 6, 1)};

        Player player;
        player.start(document);
        player.setSpeed(speed);
        for (int i = 1; settles(player) && player.now() < 5; ++i) {
            for (const LaneShot& lane : player.snapshot()->lanes) {
                const Row& expected = straight[lane.index].rows()[lane.now.step];
                QVERIFY(lane.now.row[0] == expected[0] && lane.now.row[1] == expected[1]);
                QCOMPARE(lane.now.step,
                         stepAtOrBefore(player.snapshot()->clock, straight[lane.index].lane().dt()));
            }
            if (scrubs && i % 97 == 0) {
                player.seek(player.now() - 0.9);
            }
            const double before = player.now();
            player.advance(stalls && i % 20 == 0 ? 3 : frame);
            QVERIFY2(player.now() - before < 0.11 * speed + 0.01, "a stall must not make the run leap");
        }
    }

    void slowsWhenTheMachineCannotKeepUp()
    {
        Player player;
        player.start(oneLane("euler", {{"dt", 1e-9}})); // a billion steps a second
        player.play();
        QTRY_VERIFY(player.slowedTo().has_value());
        QVERIFY(*player.slowedTo() < 1 && player.snapshot()->clock > 0);
    }

    void aLongJumpShowsProgressAndCanBeStopped()
    {
        Player player;
        player.start(oneLane("euler"));
        player.seek(1e9);
        QTRY_VERIFY(player.progress().has_value());
        player.stopJump();
        QVERIFY(settles(player) && player.now() < 1e9 && !player.progress());
    }

    void stopsWhenEveryLaneHasEnded()
    {
        Player player;
        player.start(oneLane("euler", {{"integrator", "explicit-euler"}, {"dt", 0.5}}));
        player.setSpeed(1000);
        player.play();
        QTRY_VERIFY(!player.isPlaying());
        QCOMPARE(player.now(), player.snapshot()->lanes[0].now.time);
    }
};

TIMESTEP_SUITE(PlayerTest)

} // namespace timestep

#include "player_test.moc"
