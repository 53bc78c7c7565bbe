#include "tests/support/suite.h"

#include "lessons/catalogue.h"
#include "tests/support/guides.h"
#include "workbench/document/edits.h"
#include "workbench/document/experiment_file.h"
#include "workbench/document/scene_json.h"

namespace timestep {

class MachinesTest : public QObject {
    Q_OBJECT

    static constexpr double g = 9.81;

    static Document prompt(std::size_t number) { return tried("sandbox", 3 + number); }

private slots:
    void atwood()
    {
        const Run run(prompt(0), 1);
        COMPARE_NEAR(run.last("light.vy"), g / 5, 1e-9);
        COMPARE_NEAR(run.first("rope.force"), 12 * g / 5, 1e-4);
        QCOMPARE(answerFaults("sandbox", 3, {run.last("rope.force"), 2 * g, 3 * g, run.last("light.vy")}),
                 "");
    }

    void aSceneWithNoStageKeepsItsSwingInSight()
    {
        Document document = oneLane("sandbox");
        document.experiment.scene = Scene{.bodies = {{{.shapes = circleShape(0.05), .position = {1, 0}}}},
                                          .joints = {{.a = 0, .points = {Vec2{}}}}};
        const Bounds stage = Run(document, 0).frame().stage;
        QVERIFY(stage.contains({-1, 0}) && stage.contains({0, -1}) && stage.x.size() < 4);
    }

    void cart()
    {
        const Run run(prompt(1), 1);
        COMPARE_NEAR(run.last("cart.vx"), g / 5, 1e-6);
        QCOMPARE(answerFaults("sandbox", 4, {run.last("rope.force"), g, run.last("cart.vx")}), "");
    }

    void car()
    {
        Document document = prompt(2);
        recordKey(document, {"right", true});
        COMPARE_NEAR(Run(document, 1).last("car.vx"), 2 * 4.2 / 0.4 / (4 + 2 * 1.5), 1e-4);
        const Run run(document, 2.5);
        COMPARE_NEAR(run.last("work"), run.last("kinetic"), 0.01);
        QCOMPARE(answerFaults("sandbox", 5, {Run(document, 1).last("car.vx"), run.last("car.vx")}), "");
    }

    void trebuchet()
    {
        // What the weight loses in turning from 30° to −45° is shared among all that turns.
        const double inertia = 3 * (25 + 0.0144) / 12 + 3 * 2.25 + 60 * 1.125 +
                               0.1 * (square(3.95) + square(0.23) + (square(0.34) + 0.01) / 12) +
                               square(3.7) + square(0.26);
        const double energy = g * ((60 - 4.5 - 0.395 - 3.7) * (0.5 + std::sqrt(0.5)) +
                                   0.283 * (std::sqrt(0.75) - std::sqrt(0.5)));
        const double speed = std::sqrt(2 * energy / inertia) * length(Vec2{3.7, 0.26});
        const Run run(prompt(3), 1.5);
        const double height = 2.4 + (3.7 + 0.26) * std::sqrt(0.5);
        const double launched = std::sqrt(square(run.last("stone.vx")) + square(run.last("stone.vy")) +
                                          2 * g * (run.last("stone.y") - height));
        COMPARE_NEAR(launched, speed, 0.01);
        QCOMPARE(answerFaults("sandbox", 6, {launched, 100 * square(launched) / 2 / energy}), "");
    }

    void crane()
    {
        const Run run(prompt(4), 1);
        COMPARE_NEAR(run.last("hinge.torque"), g * (20 * 4 + 10 * 2), 1e-3);
        QCOMPARE(answerFaults("sandbox", 7, {run.last("hinge.torque")}), "");
    }

    void crank()
    {
        const Run run(prompt(5), 0.5);
        COMPARE_NEAR(run.last("piston.x"), std::sqrt(4 - 0.25), 1e-4);
        QCOMPARE(answerFaults("sandbox", 8, {run.first("piston.x") - run.last("piston.x")}), "");
    }

    void ragdoll()
    {
        const Run run(prompt(6), 5);
        const std::vector<double> thigh = run.all("thigh.angle");
        Interval bend;
        for (std::size_t row = 0; const double shin : run.all("shin.angle")) {
            bend.include(thigh[row++] - shin);
        }
        QVERIFY(bend.high > 30 && bend.high < 130.001);
        QCOMPARE(answerFaults("sandbox", 9, {std::abs(bend.low)}), "");
    }

    void sleep()
    {
        const Run run(prompt(7), 3);
        const std::vector<double> asleep = run.all("asleep");
        QCOMPARE(answerFaults("sandbox", 10, {asleep[90], asleep[150]}), "");
        QCOMPARE(Run(prompt(7), 3, 1).extent("asleep").high, 0.0);
    }

    void everyPresetsSceneSurvivesAFile()
    {
        for (const Preset& preset : lessonNamed("sandbox").presets) {
            QVERIFY2(readScene(parseJson(writeScene(*preset.scene()))) == *preset.scene(),
                     preset.key.c_str());
        }
    }

    void badJointsAreRefusedByTheirCause()
    {
        for (const auto& [joint, cause] : {std::pair{"'rope': [[0,0],[0,2]], 'length': 1", "shorter"},
                                           {"'rod': [[0,0],[0,0]]", "apart"},
                                           {"'weld': [0,0], 'limits': [0,1]", "only a pin"},
                                           {"'pin': [0,0], 'limits': [5,9]", "include 0"},
                                           {"'slider': [0,0]", "direction"},
                                           {"'pin': [0,0], 'motor': {'speed': 1}", "torque"}}) {
            std::string text =
                std::string("{'bodies': [{'shape': {'circle': 1}}], 'joints': [{'a': '#1', ") + joint + "}]}";
            std::ranges::replace(text, '\'', '"');
            VERIFY_CONTAINS(refusalOf([&] { readScene(parseJson(text)); }), cause);
        }
    }
};

TIMESTEP_SUITE(MachinesTest)

} // namespace timestep

#include "machines_test.moc"
