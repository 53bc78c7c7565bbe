#include "tests/support/suite.h"

#include "app/files/disk_store.h"
#include "lessons/catalogue.h"
#include "tests/support/runs.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>
#include <csignal>
#include <fmt/format.h>

namespace timestep {

/// Runs the real program.
class CommandLineTest : public QObject {
    Q_OBJECT

    struct Outcome {
        int status;
        QByteArray out;
        QString err;

        QJsonDocument json() const { return QJsonDocument::fromJson(out); }
    };

    Outcome run(const QString& words, const QString& program = TIMESTEP_PROGRAM) const
    {
        QProcess process;
        process.setWorkingDirectory(folder_.path());
        process.start(program, QProcess::splitCommand(words));
        process.waitForFinished(120'000);
        return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
                process.readAllStandardOutput(), process.readAllStandardError()};
    }

    QTemporaryDir folder_;

private slots:
    void convergesAndSweeps()
    {
        const QJsonObject lane = run("converge euler --set integrator=rk4 --set dt=0.2 --format json")
                                     .json()["lanes"][0]
                                     .toObject();
        COMPARE_NEAR(lane["order"].toDouble(), 4, 0.1);
        QVERIFY(lane["dt"][0] == 0.2 && lane["evaluations"][0] == 100 &&
                lane["error"].toArray().size() == lane["dt"].toArray().size());
        VERIFY_CONTAINS(run("converge pong").err, "no integrator");
        const QList<QByteArray> rows = run("sweep cannon --set height=0 --set speed=10 --vary angle --from "
                                           "15 --to 75 --points 5 --show range")
                                           .out.split('\n');
        COMPARE_NEAR(rows.at(3).split(',').last().toDouble(), 100 / 9.81, 1e-6);
        VERIFY_CONTAINS(
            run("sweep cannon --set speed=10 --vary angle --from 22.5 --to 45 --points 2 --decimal comma")
                .out,
            ";22,5;7,208");
    }

    void plotsWithMeasurements()
    {
        QFile data(folder_.filePath("swing.csv"));
        QVERIFY(data.open(QFile::WriteOnly));
        data.write("mass_A\nt\ty\tx\n");
        for (int i = 0; i <= 20; ++i) {
            data.write(fmt::format("{}\t0\t{}\n", i / 10.0, std::cos(2 * i / 10.0) + 0.25).c_str());
        }
        data.close();
        for (const auto& [suffix, start] : {std::pair{"png", "\x89PNG"}, {"svg", "<?xml"}, {"pdf", "%PDF"}}) {
            QCOMPARE(run(QString("plot euler --set integrator=adaptive --data swing.csv --columns t,x "
                                 "--output plot.") +
                         suffix)
                         .out,
                     "21 points, RMS difference 0.25\n");
            QFile picture(folder_.filePath(QString("plot.") + suffix));
            QVERIFY(picture.open(QFile::ReadOnly) && picture.readAll().startsWith(start));
        }
        QCOMPARE(run("plot euler --output plot.gif").status, 2);
    }

    void theLessonReferenceIsCurrent()
    {
        QFile page(TIMESTEP_SOURCES "/docs/reference.md");
        QVERIFY(page.open(QFile::ReadOnly));
        QVERIFY2(page.readAll() == run("list --format markdown").out,
                 "run: timestep list --format markdown > docs/reference.md");
    }

    /// A limit on the size of files fails a write as a full disk does; or if its signal is not ignored, kills
    /// the program in the middle of one.
    void aSaveSurvivesAFullDiskAndAKill()
    {
        const QByteArray old = run("save euler").out;
        for (const char* guard : {"trap '' XFSZ;", ""}) {
            QCOMPARE(run("save euler --output work.timestep").status, 0);
            const Outcome outcome = run(QString("-c \"%1 ulimit -c 0; ulimit -f 20; exec '%2' save sandbox "
                                                "--preset pyramid --output work.timestep\"")
                                            .arg(guard, TIMESTEP_PROGRAM),
                                        "sh");
            QCOMPARE(outcome.status, *guard != 0 ? 1 : -1);
            QCOMPARE(run("save work.timestep").out, old);
        }
    }

    void helpsListsAndDescribes()
    {
        VERIFY_CONTAINS(run("--help").out, "Examples:");
        QVERIFY(run("--version").out.startsWith("Timestep 0."));
        const QJsonArray lessons = run("list --format json").json().array();
        QCOMPARE(lessons.size(), std::ssize(catalogue()));
        QCOMPARE(lessons[0][u"key"].toString().toStdString(), catalogue()[0].key);
        VERIFY_CONTAINS(run("describe EULER").out, "stiff-spring");
        QCOMPARE(run("describe euler --format json").json()[u"parameters"][1][u"unit"], "N/m");
    }

    void writesRowsThatReadBackExactly()
    {
        const QList<QByteArray> lines =
            run("run euler --set integrator=rk4 --set dt=1/60 --steps 25 --every 10")
                .out.trimmed()
                .split('\n');
        QVERIFY(lines[0].startsWith("lane,t (s),x (m),v (m/s),energy (J),x_exact (m),error (m)"));
        QCOMPARE(lines.size(), 5); // steps 0, 10, 20 and the last
        const Run expected(oneLane("euler", {{"integrator", "rk4"}, {"dt", 1.0 / 60}}), 25.0 / 60);
        COMPARE_NEAR(lines[4].split(',')[1].toDouble(), 25 * (1.0 / 60), 0);
        COMPARE_NEAR(lines[4].split(',')[2].toDouble(), expected.last("x"), 0);
    }

    void lanesComeFromTheLessonOrFromCompare()
    {
        QCOMPARE(run("run euler --steps 1 --format json").json()[u"lanes"].toArray().size(), 3);
        const QJsonValue lanes =
            run("run euler --compare dt=0.3,0.1 --compare mass=1,2 --duration 1 --format json")
                .json()[u"lanes"];
        QCOMPARE(lanes[0][u"t"].toArray().size(), 4);
        QCOMPARE(lanes[1][u"t"].toArray().size(), 11);
        QCOMPARE(lanes[1][u"parameters"][u"mass"], 2);
    }

    void aLaneThatBlowsUpSaysWhen()
    {
        const Outcome outcome = run("run euler --preset edge-of-stability --duration 100 --format json");
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.json()[u"lanes"][1][u"status"], "running");
        QCOMPARE(outcome.json()[u"lanes"][2][u"status"], "diverged");
        VERIFY_CONTAINS(outcome.err, "0.201 s\" blew up at t = ");
    }

    void aLanesNameStaysText()
    {
        Document document = oneLane("euler");
        document.experiment.lanes[0].name = "=1+1, \"a\"";
        DiskStore().write(folder_.filePath("named.timestep"), document);
        VERIFY_CONTAINS(run("run named.timestep --steps 0").out, "\n\"'=1+1, \"\"a\"\"\",0,1,");
        QCOMPARE(run("run named.timestep --output named.timestep").status, 2);
    }

    void refusesBadInput_data()
    {
        QTest::addColumn<QString>("cause");
        QTest::newRow("rnu euler") << "mean \"run\"";
        QTest::newRow("run") << "needs a lesson";
        QTest::newRow("run eulr") << "mean \"euler\"";
        QTest::newRow("run absent.timestep") << "absent.timestep: cannot read";
        QTest::newRow("run euler --preset stiff") << "mean \"stiff-spring\"";
        QTest::newRow("run euler --durration 1") << "mean \"--duration\"";
        QTest::newRow("run euler --duration -1") << "--duration: must be from 0";
        QTest::newRow("run euler --duration 1 --steps 1") << "not both";
        QTest::newRow("run euler --steps 2.5") << "whole";
        QTest::newRow("run euler --every 0") << "--every";
        QTest::newRow("run euler --set mass") << "KEY=VALUE";
        QTest::newRow("run euler --set mass=1,000") << "ambiguous";
        QTest::newRow("run euler --compare mass=1,2 --compare dt=1") << "pair up";
        QTest::newRow("run euler --compare mass=1,2,3,4,5,6,7") << "at most 6";
        QTest::newRow("run euler --steps 1e9 --format json") << "--every";
        QTest::newRow("run euler --output absent/out.csv") << "cannot write";
        QTest::newRow("screenshot euler") << "--output";
        QTest::newRow("screenshot euler --size 5x5 --output a.png") << "--size";
    }

    void refusesBadInput()
    {
        QFETCH(QString, cause);
        const Outcome outcome = run(QTest::currentDataTag());
        QCOMPARE(outcome.status, 2);
        QCOMPARE(outcome.out, "");
        QCOMPARE(outcome.err.count(u'\n'), 1);
        VERIFY_CONTAINS(outcome.err, cause);
    }

    void stopsQuietlyOnAClosedPipe()
    {
        const Outcome outcome = run(R"(-o pipefail -c "')" TIMESTEP_PROGRAM
                                    R"(' run euler --set integrator=verlet --steps 1e11 | head -n 2")",
                                    "bash");
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.out.count('\n'), 2);
        QCOMPARE(outcome.err, "");
    }

    void stopsAtAWholeRowOnCtrlC()
    {
        QProcess process;
        process.start(TIMESTEP_PROGRAM,
                      QProcess::splitCommand(u"run euler --set integrator=verlet --steps 1e11 --every 1000"));
        QVERIFY(process.waitForReadyRead());
        kill(static_cast<pid_t>(process.processId()), SIGINT);
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 1);
        const QList<QByteArray> lines = process.readAllStandardOutput().split('\n');
        QCOMPARE(lines.last(), "");
        QCOMPARE(lines[lines.size() - 2].count(','), lines[0].count(','));
        VERIFY_CONTAINS(process.readAllStandardError(), "stopped");
    }

    void photographsTheWindow()
    {
        QCOMPARE(run("screenshot euler --size 1280x720 --theme dark --output shot.png").status, 0);
        const QImage image(folder_.filePath("shot.png"));
        QCOMPARE(image.size(), QSize(1280, 720));
        QVERIFY(image.pixelColor(5, 700).lightness() < 60);
    }

    void aSweepWaitsForEachResultAndNamesThoseThatNeverCome()
    {
        const Outcome moon = run("sweep cannon --vary angle --from 0 --to 90 --points 91 --show range --set "
                                 "gravity=1.62 --format json");
        const QJsonArray ranges = moon.json()["lanes"][0]["y"].toArray();
        QVERIFY(ranges.size() == 91 && moon.err.isEmpty());
        COMPARE_NEAR(ranges[75].toDouble(), 30 * 30 * 0.5 / 1.62, 1e-6);

        const Outcome adrift =
            run("sweep cannon --vary gravity --from 0 --to 2 --points 3 --show range --format json");
        VERIFY_CONTAINS(adrift.err, "has no range where gravity is 0 m/s²");
        QCOMPARE(adrift.json()["lanes"][0]["missing"].toArray(), QJsonArray{0});
    }

    void aRunThatReachesItsBoundOnWorkSaysSo()
    {
        QFile file(folder_.filePath("stiff.timestep"));
        QVERIFY(file.open(QFile::WriteOnly));
        file.write(R"({"format": "timestep-experiment", "version": 1, "lesson": "sandbox", "scene": {
            "bodies": [{"name": "a", "shape": {"circle": 0.1}, "mass": 1e-6}],
            "springs": [{"a": "a", "from": [0, 0], "to": [0, 1], "stiffness": 1e12}]}})");
        file.close();
        const Outcome outcome = run("run stiff.timestep --duration 0.1");
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.err, "bound on work (times: 6)");
        QCOMPARE(run("run sandbox --preset pile --duration 1").err, "");
    }
};

TIMESTEP_SUITE(CommandLineTest)

} // namespace timestep

#include "command_line_test.moc"
