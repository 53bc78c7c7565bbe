#include "lessons/catalogue.h"
#include "tests/support/guides.h"
#include "tests/support/suite.h"
#include "workbench/document/edits.h"
#include "workbench/document/experiment_file.h"

namespace timestep {

class CollisionsTest : public QObject {
    Q_OBJECT

    static Run run(const std::string& lesson, std::size_t prompt, double seconds, std::size_t lane = 0)
    {
        return {tried(lesson, prompt), seconds, lane};
    }

    static Document withScene(const std::string& scene)
    {
        return readExperiment(
                   replaced("{'format': 'timestep-experiment', 'version': 1, 'lesson': 'sandbox', 'scene': " +
                                scene + "}",
                            "'", "\""),
                   catalogue())
            .opening();
    }

private slots:
    void aBadSceneIsRefusedByName_data()
    {
        QTest::addColumn<QString>("scene");
        const QString ball = "{'name': 'pea', 'shape': {'circle': 1}";
        QTest::newRow("\"pea\": mass") << "{'bodies': [" + ball + ", 'mass': 0}]}";
        QTest::newRow("\"dart\": shape: polygon: a polygon must be convex")
            << "{'bodies': [{'name': 'dart', 'shape': {'polygon': [[0, 0], [2, 1], [0, 2], [1, 1]]}}]}";
        QTest::newRow("\"pea\" is used twice") << "{'bodies': [" + ball + "}, " + ball + "}]}";
        QTest::newRow("nobody") << "{'bodies': [" + ball +
                                       "}], 'joints': [{'a': 'pea', 'b': 'nobody', 'pin': [0, 0]}]}";
        QTest::newRow("ghost") << "{'joints': [{'a': 'ghost', 'pin': [0, 0]}]}";
        QTest::newRow("at most 20000") << "{'bodies': [" + QString("0,").repeated(20'000) + "0]}";
    }
    void aBadSceneIsRefusedByName()
    {
        QFETCH(QString, scene);
        VERIFY_CONTAINS(refusalOf([&] { withScene(scene.toStdString()); }), QTest::currentDataTag());
    }

    void everyKeyOfASceneIsSaved()
    {
        const Document document = withScene(
            "{'stage': {'from': [0, 0], 'to': [4, 3]}, 'impact': {'falloff': {'from': 1, 'to': 2, 'factor': "
            "0.5}}, "
            "'bodies': [{'name': 'a \\'b\\'', 'shape': [{'circle': 1, 'at': [1, 0]}, {'polygon': [[0, 0], "
            "[0, 1], [1, 0]]}], 'angle': 3, 'spin': 1, "
            "'velocity': [1, '0,5'], 'mass': 2, 'restitution': 0.1, 'friction': 0.2, 'linear_damping': 1, "
            "'angular_damping': 2, "
            "'impact': {'stick': false, 'scale': 0.5, 'threshold': 1, 'min_event_speed': 2}}, {'shape': "
            "{'box': [1, 2]}, 'type': 'Kinematic'}], "
            "'joints': [{'a': '#2', 'b': 'a \\'b\\'', 'pin': [1, 1]}], 'zones': [{'from': [2, 2], 'to': [0, "
            "0], 'impact': {'stick': true}}], "
            "'springs': [{'a': '#2', 'from': [0, 0], 'to': [3, 4], 'stiffness': 5, 'damping': 1}]} ");
        QCOMPARE(document.experiment.scene->springs[0].length, 5.0);
        QVERIFY(readExperiment(writeExperiment(document), catalogue()).opening().experiment ==
                document.experiment);
    }

    void theWorkingHasTheNumbers()
    {
        const Run hit(oneLane("impulse", {{"mass_b", 3.0}, {"restitution", 0.5}}), 2);
        VERIFY_CONTAINS(textOf(hit.frame(4).board), "1.5 × 2 ÷ (1 + 0.3333) = 2.25 N·s");
        VERIFY_CONTAINS(textOf(hit.frame(6).board), "already separating");
        VERIFY_CONTAINS(textOf(hit.frame(6).board), "2 → 0.875 J");
    }

    void theImpulsesOfAnInstantCanBeSteppedThrough()
    {
        const Run serial(oneLane("multi-collision", {{"policy", "serial"}}), 1);
        QCOMPARE(serial.frame().phaseCount, 3);
        VERIFY_CONTAINS(textOf(serial.frame(3).notes), "Solve 2: 3 N·s");
    }

    void everyScenarioKeepsItsEnergyUnlessItJams()
    {
        for (const Preset& preset : lessonNamed("multi-collision").presets) {
            for (std::size_t lane = 0; lane < 3 && !preset.parameters.contains("restitution"); ++lane) {
                const Run whole(openPreset(lessonNamed("multi-collision"), preset), 2, lane);
                QVERIFY2(std::abs(whole.ratio("energy") - 1) < 1e-5 || preset.key.ends_with("frame"),
                         preset.key.c_str());
                QVERIFY(whole.extent("joint_gap").high < 1e-9);
            }
        }
    }

    void theImpulseGuideIsRight()
    {
        COMPARE_NEAR(run("impulse", 0, 2).last("a.vx"), 0, 1e-9);
        QCOMPARE(answerFaults("impulse", 0, {run("impulse", 0, 2).last("b.vx")}), "");
        QCOMPARE(answerFaults("impulse", 1, {100 * run("impulse", 1, 2).ratio("kinetic")}), "");
        QCOMPARE(answerFaults("impulse", 2, {run("impulse", 2, 2).extent("momentum_x").size()}), "");
        QCOMPARE(answerFaults("impulse", 3, {run("impulse", 3, 1.3).last("a.vx")}), "");
    }

    void theBounceGuideIsRight()
    {
        const auto hitsOfFirst = [](const Run& whole) {
            std::vector<Event> hits = whole.events();
            std::erase_if(hits, [](const Event& event) { return event.a != 0; });
            return hits;
        };
        QCOMPARE(answerFaults("bounce", 0, {hitsOfFirst(run("bounce", 0, 7)).back().t}), "");
        const std::vector<Event> settling = hitsOfFirst(run("bounce", 1, 7, 1));
        QCOMPARE(answerFaults("bounce", 1, {settling.back().t, static_cast<double>(settling.size())}), "");
        const Run splat = run("bounce", 2, 1.5);
        const auto height = [&](const char* ball, std::ptrdiff_t from) {
            const std::vector<double> y = splat.all(ball);
            return *std::max_element(y.begin() + from, y.end()) - 0.2;
        };
        QCOMPARE(answerFaults("bounce", 2, {height("dropped.y", 80), height("fired.y", 12)}), "");
        const Run flypaper = run("bounce", 3, 3);
        QVERIFY(std::abs(flypaper.last("fired.vx")) + std::abs(flypaper.last("fired.spin")) < 1e-9);
        QCOMPARE(std::ranges::count(flypaper.events(), 1, &Event::a), 2);
    }

    void aBouncesRestitutionChangesDuringTheRun()
    {
        Document document = oneLane("bounce");
        document.time = 1;
        setShared(document, {{"restitution", 0.5}});
        const Run bounced(document, 1.7); // it lands at √(2h/g) = 0.64 s, and at (1 + 2e) times that
        QCOMPARE(bounced.events().front().restitution, 0.8);
        QCOMPARE(bounced.events().back().restitution, 0.5);
    }

    void theGuideToManyAtOnceIsRight()
    {
        const auto ending = [](std::size_t prompt, std::size_t lane, const char* signal) {
            return run("multi-collision", prompt, 2, lane).last(signal);
        };
        QCOMPARE(answerFaults("multi-collision", 0, {ending(0, 0, "b.vx"), ending(0, 1, "c.vx")}), "");
        QCOMPARE(answerFaults("multi-collision", 1, {std::abs(ending(1, 1, "a.spin"))}), "");
        QCOMPARE(answerFaults("multi-collision", 2, {ending(2, 2, "a.vx"), ending(2, 1, "a.vx")}), "");
        QCOMPARE(answerFaults("multi-collision", 3, {ending(3, 2, "c.vx")}), "");
    }

    void thePileLandsWithinItsBoundOnWork()
    {
        const Run pile(withSetup(openLesson(lessonNamed("sandbox")), {"pile"}), 2);
        QCOMPARE(std::ranges::count(pile.events(), Event::Type::Limit, &Event::type), 0);
        QVERIFY(pile.extent("energy").high <= pile.first("energy") + 1e-9);
    }

    void theSandboxGuideIsRight()
    {
        const Run race = run("sandbox", 0, 2);
        QCOMPARE(answerFaults("sandbox", 0, {race.last("slider.vx") / race.last("roller.vx")}), "");
        const auto swing = [](std::size_t lane) {
            return run("sandbox", 1, 2.2, lane).extent("last.x").size();
        };
        COMPARE_NEAR(swing(0), 1.5, 1e-3);
        QVERIFY(swing(1) < 0.8);
        QVERIFY(run("sandbox", 2, 1, 1).last("overlap") > 10 * run("sandbox", 2, 1, 0).last("overlap"));
    }
};

TIMESTEP_SUITE(CollisionsTest)

} // namespace timestep

#include "collisions_test.moc"
