#include "engine/math/wide.h"
#include "engine/particles/springs.h"
#include "engine/particles/xpbd.h"
#include "lessons/cloth/fabric.h"
#include "tests/support/guides.h"
#include "tests/support/suite.h"
#include "workbench/document/edits.h"
#include "workbench/run/timeline.h"

#include <QScopedValueRollback>

namespace timestep {

class ClothTest : public QObject {
    Q_OBJECT

    static Document still(const Parameters& changes)
    {
        return oneLane(
            "cloth",
            Parameters{{"columns", 12.0}, {"rows", 10.0}, {"wind", 0.0}, {"air", 0.0}}.with(changes));
    }

    static void addMethods()
    {
        QTest::addColumn<QString>("method");
        QTest::newRow("springs") << "springs";
        QTest::newRow("constraints") << "constraints";
    }

    static Value method() { return QTest::currentDataTag(); }

    static void stroke(Document& document, const std::string& tool, const std::vector<Vec2>& path,
                       double seconds)
    {
        for (const Vec2 point : path) {
            recordDrag(document, {tool, point});
            document.time += seconds;
        }
        recordDrag(document, {tool});
    }

private slots:
    /// The jth link from the bottom carries j masses, so the stretches add up to m·g·n(n − 1)/2k.
    void sagsAsHookeSays()
    {
        const double sag = 9.81 / 120 * 45 / 150;
        COMPARE_NEAR(
            Run(still({{"method", "springs"}, {"stiffness", 150.0}, {"damping", 0.5}}), 10).last("sag"), sag,
            1e-7);
        for (const double dt : {1.0 / 20, 1.0 / 60}) { // whatever the step
            COMPARE_NEAR(Run(still({{"compliance", 1.0 / 150}, {"dt", dt}}), 20).last("sag"), sag, 1e-5);
        }
    }

    void constraintsHoldOnePercentAtAnySize()
    {
        for (const auto& [columns, rows] :
             {std::pair{2.0, 2.0}, {1, 256}, {17, 16}, {7, 90}, {64, 64}, {101, 33}}) {
            const Run run(oneLane("cloth", {{"columns", columns}, {"rows", rows}}), 1.5);
            QVERIFY2(run.extent("stretch").high < 0.01, qPrintable(QString::number(columns)));
        }
    }

    void theStepLimitIsWhereSemiImplicitEulerFails()
    {
        for (const char* bracing : {"none", "shear", "shear-bend"}) {
            const Parameters springs{{"method", "springs"},
                                     {"integrator", "semi-implicit-euler"},
                                     {"bracing", bracing},
                                     {"columns", 20.0},
                                     {"rows", 20.0}};
            const double limit = Run(still(springs), 0).result("step_limit");
            const auto stretchAt = [&](double dt) {
                return Run(still(springs.with({{"dt", dt}})), 1000 * dt).extent("stretch").high;
            };
            QVERIFY2(stretchAt(0.97 * limit) < 0.1 && stretchAt(1.1 * limit) > 0.5, bracing);
        }
    }

    void aStiffClothNeedsAnImplicitMethod()
    {
        const Parameters stiff{
            {"method", "springs"}, {"stiffness", 2e5}, {"damping", 0.0}, {"bracing", "shear-bend"}};
        QCOMPARE(Run(still(stiff.with({{"integrator", "explicit-euler"}})), 2).lane().status(),
                 Status::Diverged);
        QVERIFY(Run(still(stiff), 2).extent("stretch").high < 1e-3);
    }

    void aSolveThatFallsShortSaysSo()
    {
        const Run run(still({{"method", "springs"}, {"stiffness", 1e9}, {"flat", true}, {"dt", 0.3}}), 0.3);
        VERIFY_CONTAINS(textOf(run.frame().notes), "did not converge");
    }

    void aFreeClothKeepsItsMomentum()
    {
        Dice dice(5);
        Net start =
            cloth::Fabric(
                still({{"pins", "none"}, {"bracing", "shear-bend"}, {"columns", 19.0}, {"rows", 17.0}})
                    .experiment.parameters)
                .net;
        for (Index i = 0; i < start.count; ++i) {
            triples(start.v).set(i, {dice.between(-1, 2), dice.between(-1, 1), dice.between(-2, 1)});
        }
        const auto drift = [&](const std::function<void(Net&)>& step) {
            Net net = start;
            for (int i = 0; i < 30; ++i) {
                step(net);
            }
            return length(net.totals().velocity - start.totals().velocity);
        };
        const auto bySprings = [](const Method& method) {
            return
                [method](Net& net) { stepSprings(method, Springs(net, {0}, 20, 0.01), net, {}, {}, 0.002); };
        };
        QVERIFY(drift([solver = Xpbd()](Net& net) mutable { solver.step(net, 1.0 / 60, {0}, {}, {}); }) <
                1e-10);
        QVERIFY(drift(bySprings(Method::Rk4)) < 1e-13);
        QVERIFY(drift(bySprings(Method::ImplicitEuler)) < 1e-10);
    }

    void leftAloneItNeverGainsEnergy_data() { addMethods(); }
    void leftAloneItNeverGainsEnergy()
    {
        for (const char* pins : {"top", "corners", "left", "four-corners"}) {
            for (const auto& [bracing, flat] :
                 {std::pair{"none", true}, {"shear-bend", true}, {"shear", false}}) {
                const Run run(still({{"method", method()},
                                     {"pins", pins},
                                     {"bracing", bracing},
                                     {"flat", flat},
                                     {"columns", 30.0},
                                     {"rows", 7.0}}),
                              2);
                QVERIFY2(run.extent("energy").high < 1e-9, pins);
            }
        }
    }

    /// The top edge snaps taut as the cloth swings under it. What that stores comes back, so it must be
    /// counted.
    void aJerkHidesNoEnergy()
    {
        const Run run(still({{"pins", "corners"}, {"flat", true}, {"columns", 24.0}, {"rows", 24.0}}), 3);
        const std::size_t energy = oneLane("cloth", {}).experiment.signalIndex("energy");
        double least = 0;
        for (const Row& row : run.rows()) {
            least = std::min(least, row[energy]);
            QVERIFY(row[energy] < least + 0.05); // of the 10 J that the fall releases
        }
    }

    void everyVectorWidthGivesTheSameBits_data() { addMethods(); }
    void everyVectorWidthGivesTheSameBits()
    {
        Document document = oneLane("cloth", {{"method", method()},
                                              {"columns", 37.0},
                                              {"rows", 19.0},
                                              {"bracing", "shear-bend"},
                                              {"obstacles", "ball"}});
        stroke(document, "cut", {{-2, 1.7}, {0, 1.8}}, 0);
        const std::vector<Row> widest = Run(document, 0.3).rows();
        for (const int bits : {256, 128}) {
            const QScopedValueRollback narrow(widestVectorBits, bits);
            QVERIFY(Run(document, 0.3).rows() == widest);
        }
    }

    void aCutPieceFallsFreely_data() { addMethods(); }
    void aCutPieceFallsFreely()
    {
        Document document = still({{"method", method()}, {"bracing", "shear-bend"}, {"picked_row", 10.0}});
        stroke(document, "cut", {{-2, 1.5}, {2, 1.5}}, 0);
        COMPARE_NEAR(Run(document, 0.5).last("vy"), -9.81 * 0.5,
                     9.81 * 0.5 * Springs::newtonLimits.tolerance);
    }

    void aPinCanBePutInAndTakenOut()
    {
        Document document = still({{"pins", "none"}, {"picked_row", 1.0}, {"picked_column", 1.0}});
        stroke(document, "pin", {{-1, 2.2}}, 0);
        QCOMPARE(Run(document, 1).last("y"), 2.2);
        document.time = 1;
        stroke(document, "pin", {{-1, 2.2}}, 0);
        QVERIFY(Run(document, 2).last("y") < 0);
    }

    void itTearsOnlyPastItsStrain()
    {
        // The top links carry 9 masses, which stretch them by 4.05%, and by twice that on the first bounce.
        const Parameters elastic{{"compliance", 0.01}};
        QVERIFY(Run(still(elastic.with({{"tear", 10.0}})), 1).last("sag") < 0.1);
        QVERIFY(Run(still(elastic.with({{"tear", 3.0}})), 1).last("sag") > 3);
    }

    void frictionStopsItSlidingInTheRightDistance()
    {
        Net net = cloth::Fabric(still({{"pins", "none"}, {"flat", true}}).experiment.parameters).net;
        const Obstacles floor{.room = {{-100, 100}, {net.lowest(), 100}}, .friction = 0.5};
        net.v.head(net.count) = 2;
        Xpbd solver;
        for (int i = 0; i < 1000; ++i) {
            solver.step(net, 0.001, {9.81}, floor, {});
        }
        COMPARE_NEAR(net.totals().centre.x, 2.0 * 2 / (2 * 0.5 * 9.81), 0.002);
    }

    void abuseLeavesItFinite_data() { addMethods(); }
    void abuseLeavesItFinite()
    {
        Document yanked = oneLane(
            "cloth", {{"method", method()}, {"columns", 16.0}, {"rows", 16.0}, {"obstacles", "ball"}});
        stroke(yanked, "grab", {{0, 1}, {1e4, -1e4}, {-1e11, 1e11}, {0, 0}}, 0.3);
        stroke(yanked, "ball", {{0, 1}, {1e11, 1e11}}, 0.3);
        const Run afterYank(yanked, 4);
        QVERIFY(afterYank.lane().running() && afterYank.last("stretch") < 0.1);
        QVERIFY(Run(still({{"method", method()}, {"tear", 1e-9}, {"compliance", 0.1}, {"flat", true}}), 1)
                    .lane()
                    .running());

        Net net =
            cloth::Fabric(still({{"pins", "none"}, {"bracing", "shear-bend"}}).experiment.parameters).net;
        net.x = 0; // all at one point
        Xpbd().step(net, 0.01);
        stepSprings(Method::ImplicitEuler, Springs(net, {9.81}, 1e9, 1), net, {}, {}, 0.01);
        QVERIFY(net.x.allFinite() && net.v.allFinite());
    }

    void rewindingUndoesACutWithinTheBudget()
    {
        Document document = oneLane("cloth");
        document.time = 2;
        stroke(document, "cut", {{-2, 1.5}, {0.3, 1.4}}, 0.1);
        constexpr std::size_t budget = 3'000'000;
        Timeline timeline(budget / 4);
        timeline.setExperiment(std::make_shared<const Experiment>(document.experiment));
        timeline.seek(20);
        QVERIFY(timeline.bytes() < budget / 4);
        for (const double t : {1.5, 3.0}) {
            timeline.seek(t);
            QVERIFY(timeline.tracks()[0].cursor().row() == Run(document, t).lane().row());
        }
    }

    void sizesPastTheLimitAreRefused()
    {
        VERIFY_CONTAINS(refusalOf([] { still({{"rows", 257.0}}); }), "rows");
    }

    void theGuideIsRight()
    {
        const auto run = [](std::size_t prompt, std::size_t lane, double t) {
            return Run(tried("cloth", prompt), t, lane);
        };
        QCOMPARE(run(0, 0, 4).lane().status(), Status::Diverged);
        QVERIFY(run(0, 1, 60).lane().running());
        QVERIFY(run(0, 2, 4).last("energy") < run(0, 1, 4).last("energy") - 1);
        QCOMPARE(answerFaults("cloth", 0, {run(0, 1, 0).result("step_limit")}), "");
        QVERIFY(run(1, 1, 4).extent("stretch").high < 0.001);
        QCOMPARE(answerFaults("cloth", 1, {100 * run(1, 0, 15).last("stretch"), 0.1}), "");
        QVERIFY(run(2, 0, 2).extent("sag").high > 1.9 && run(2, 1, 2).extent("sag").high < 0.02);
        QCOMPARE(answerFaults("cloth", 3, {run(3, 0, 30).last("sag"), run(3, 1, 30).last("sag")}), "");
    }
};

TIMESTEP_SUITE(ClothTest)

} // namespace timestep

#include "cloth_test.moc"
