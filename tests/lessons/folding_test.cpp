#include "tests/support/suite.h"

#include "engine/particles/crossings.h"
#include "lessons/cloth/fabric.h"
#include "tests/support/guides.h"
#include "tests/support/suite.h"
#include "workbench/document/edits.h"

namespace timestep {

class FoldingTest : public QObject {
    Q_OBJECT

    static Document preset(const std::string& lesson, const std::string& key, const Parameters& changes = {})
    {
        Document document = openPreset(lessonNamed(lesson), lessonNamed(lesson).preset(key));
        document.experiment.parameters = document.experiment.parameters.with(changes);
        document.experiment.recordsCostly = true;
        return document;
    }

    /// At 60 samples a second, as a pointer gives them.
    static void dragThrough(Document& document, const std::string& tool, const std::vector<Vec2>& points,
                            double speed)
    {
        for (std::size_t leg = 1; leg < points.size(); ++leg) {
            const Vec2 span = points[leg] - points[leg - 1];
            const int samples = 1 + static_cast<int>(60 * length(span) / speed);
            for (int i = 0; i < samples; ++i, document.time += 1.0 / 60) {
                recordDrag(document,
                           {tool, points[leg - 1] + span * i / samples, {0, tool == "cut" ? 0.0 : 25.0}});
            }
        }
        recordDrag(document, {tool});
    }

private slots:
    void aPokedCornerIsCounted()
    {
        Net net =
            cloth::Fabric(oneLane("cloth", {{"columns", 5.0}, {"rows", 5.0}}).experiment.parameters).net;
        QCOMPARE(countCrossings(net), 0);
        // The corner's two links come from in front of the sheet, to a point behind the middle of a far cell.
        const Vec3 cell = net.position(18) + Vec3{0.1, -0.1, 0};
        net.setPosition(0, cell + Vec3{0, 0, -0.01});
        net.setPosition(1, cell + Vec3{0, 0, 1});
        net.setPosition(5, cell + Vec3{0.01, 0, 1});
        QCOMPARE(countCrossings(net), 2);
    }

    void aHeapOfOneMassFallsToTheFloor()
    {
        const Run run(preset("cloth", "heap", {{"columns", 1.0}, {"rows", 1.0}, {"flat", false}}), 2);
        QVERIFY(run.first("y") > 0.1 && run.lane().running());
        COMPARE_NEAR(run.last("y"), 0, 0.01);
    }

    void noPresetHasACrossing()
    {
        for (const char* key : {"curtain", "flag", "hammock", "drape", "heap", "tearing", "no-bracing"}) {
            QVERIFY2(Run(preset("cloth", key), 3).extent("crossings").high == 0, key);
        }
    }

    void randomDragsAndDropsMakeNoCrossing()
    {
        const QString faults = faultsOverSeeds(6, [](Dice& dice) {
            const double side = 10.0 + static_cast<double>(dice.below(22));
            Document document = preset("cloth", "drape",
                                       {{"columns", side},
                                        {"rows", side - static_cast<double>(dice.below(6))},
                                        {"flat", dice.below(2) == 0},
                                        {"bracing", std::array{"none", "shear", "shear-bend"}[dice.below(3)]},
                                        {"friction", dice.between(0, 1)}});
            document.time = dice.between(0, 1);
            for (int pull = 0; pull < 2; ++pull) {
                std::vector<Vec2> path(4);
                for (Vec2& point : path) {
                    point = {dice.between(-1.3, 1.3), dice.between(0, 1.8)};
                }
                dragThrough(document, dice.below(4) == 0 ? "ball" : "grab", path, dice.between(2, 6));
            }
            const double most = Run(document, document.time + 1).extent("crossings").high;
            return most == 0 ? QString() : QString("%1 crossings").arg(most);
        });
        QCOMPARE(faults, "");
    }

    void aHeapNeverGainsEnergy()
    {
        for (const double friction : {0.0, 0.6}) {
            double least = 0;
            for (const double energy :
                 Run(preset("cloth", "heap", {{"friction", friction}, {"air", 0.0}}), 3).all("energy")) {
                least = std::min(least, energy);
                COMPARE_NEAR(energy, least, 0.02); // of the 9 J that the fall releases
            }
        }
    }

    void theBallStopsACoarseCloth()
    {
        for (const char* method : {"constraints", "springs"}) {
            const Parameters coarse{{"columns", 4.0},
                                    {"rows", 4.0},
                                    {"method", method},
                                    {"picked_row", 2.0},
                                    {"picked_column", 2.0}};
            QVERIFY2(Run(preset("cloth", "drape", coarse), 2).last("y") > 0.9,
                     method); // the ball's top is at 1.16
        }
    }

    void aSlowCutThroughAMovingClothFreesIt()
    {
        Document document = preset("cloth", "curtain", {{"wind", 3.0}, {"pins", "top"}});
        dragThrough(document, "cut", {{-1.6, 1.9}, {1.6, 1.9}}, 1);
        QVERIFY(Run(document, document.time + 2).last("y") < -2);
    }

    void aTearStartsAtTheHand()
    {
        Document document = preset("cloth", "tearing", {{"picked_row", 8.0}});
        document.time = 1;
        dragThrough(document, "grab", {{0, 0.7}, {0.3, -1.5}}, 2);
        const Run run(document, document.time + 1);
        QVERIFY(!run.frame().focus && run.last("y") > 1.5); // it has torn, and its upper part still hangs
    }

    void jellySpringsBackFromASquash()
    {
        const auto areaAfter = [](bool keepsSide) {
            Document document =
                preset("jelly", "thrown",
                       {{"speed", 0.0}, {"height", 0.1}, {"lid", 0.25}, {"self_collision", keepsSide}});
            document.time = 3;
            setShared(document, {{"lid", 3.0}});
            return Run(document, 7).last("area");
        };
        QVERIFY(areaAfter(false) < 0.9);
        COMPARE_NEAR(areaAfter(true), 1, 0.03);
    }

    void theGuideIsRight()
    {
        Document compared = tried("cloth", 4);
        compared.experiment.recordsCostly = true;
        QVERIFY(Run(compared, 2, 1).extent("crossings").high > 100);
        QCOMPARE(answerFaults("cloth", 4, {Run(compared, 2).extent("crossings").high}), "");
        const auto measured = [](std::size_t lane) {
            return Run(tried("cloth", 5), 0.1, lane).result("pairs_measured");
        };
        QCOMPARE(answerFaults("cloth", 5, {measured(1) / measured(0)}), "");
    }
};

TIMESTEP_SUITE(FoldingTest)

} // namespace timestep

#include "folding_test.moc"
