#include "tests/support/suite.h"

#include "tests/support/guides.h"
#include "workbench/document/setup.h"
#include "workbench/run/snapshot.h"

#include <set>

namespace timestep {

class SpringTest : public QObject {
    Q_OBJECT

    static Run single(const Parameters& changes)
    {
        return {oneLane("spring",
                        Parameters{{"mass", 2.0}, {"stiffness", 50.0}, {"damping", 0.0}, {"x0", 0.3}}.with(
                            changes)),
                2};
    }

private slots:
    void matchesTheTextbookInEachRegime()
    {
        const double w = std::sqrt(25 - 0.0625);
        const std::vector<std::pair<Parameters, double>> cases{
            {{{"damping", 1.0}}, 0.3 * std::exp(-0.5) * (std::cos(2 * w) + 0.25 / w * std::sin(2 * w))},
            {{{"damping", 20.0}}, 0.3 * 11 * std::exp(-10)},
            {{{"damping", 52.0}}, 0.3 * (25 * std::exp(-2) - std::exp(-50)) / 24}, // its rates are 1 and 25
            {{{"gravity", 9.81}}, 0.3924 + (0.3 - 0.3924) * std::cos(10)},
            {{{"drive", 3.0}, {"drive_frequency", 5.0}}, 0.3 * std::cos(10) + 0.3 * std::sin(10)},
            {{{"stiffness", 0.0}, {"gravity", 3.0}, {"v0", 1.0}}, 0.3 + 2 + 6},
        };
        for (const auto& [changes, x] : cases) {
            COMPARE_NEAR(single(changes).last("x"), x, 1e-8);
            COMPARE_NEAR(single(changes).last("x_exact"), x, 1e-12);
            COMPARE_NEAR(single(changes.with({{"dt", 2.0}})).last("x_exact"), x, 1e-12);
        }
    }

    void namesTheRegime()
    {
        VERIFY_CONTAINS(textOf(single({{"damping", 19.9}}).frame().notes), "under-damped");
        VERIFY_CONTAINS(textOf(single({{"damping", 20.0}}).frame().notes), "critically damped");
        VERIFY_CONTAINS(textOf(single({{"damping", 20.1}}).frame().notes), "over-damped");
        VERIFY_CONTAINS(textOf(single({}).frame().notes), "5 rad/s");
    }

    void aChainsModesAgreeWithItsIntegrationAndTheAccountBalances()
    {
        Dice dice(4);
        for (const double count : {1, 2, 7, 40}) {
            Document document = oneLane("spring", {{"count", count},
                                                   {"stiffness", dice.between(10, 200)},
                                                   {"damping", dice.between(0, 3)},
                                                   {"gravity", 2.0},
                                                   {"drive", 3.0},
                                                   {"drive_frequency", dice.between(0, 9)},
                                                   {"v0", 1.0}});
            document.experiment.inputs = sortedLog({{0.5, Parameters{{"mass", 0.7}}},
                                                    {1, Drag{"mass", Vec2{0, -0.4}}},
                                                    {1.2, Drag{"mass", Vec2{0, 0.2}}},
                                                    {1.6, Drag{"mass"}}});
            for (const double seconds : {1.5, 3.0}) {
                const Run run(document, seconds);
                QVERIFY(run.extent("error").magnitude() < 1e-8);
                COMPARE_NEAR(run.last("energy_exact"), run.last("energy"), 1e-6);
                QVERIFY(run.extent("balance").size() < 1e-5);
            }
        }
    }

    void aChainSagsByTheSumOfItsLoads()
    {
        for (const double count : {10, 1000}) {
            const Run run(oneLane("spring", {{"count", count},
                                             {"mass", 0.1},
                                             {"stiffness", 1e7},
                                             {"gravity", 9.81},
                                             {"x0", 0.0},
                                             {"integrator", "implicit-euler"},
                                             {"dt", 0.5}}),
                          40);
            COMPARE_NEAR(run.last("x") / (0.981e-7 * count * (count + 1) / 2), 1, 1e-8);
        }
    }

    void implicitMidpointKeepsALongChainsEnergy()
    {
        const Run run(oneLane("spring", {{"count", 1000.0},
                                         {"stiffness", 1e5},
                                         {"damping", 0.0},
                                         {"integrator", "implicit-midpoint"}}),
                      1);
        QVERIFY(run.lane().running());
        COMPARE_NEAR(run.ratio("energy"), 1, 1e-10);
    }

    void lanesThatSwingDifferentlyHaveMassesOfOneSize()
    {
        const Document document =
            openPreset(lessonNamed("spring"), lessonNamed("spring").preset("resonance"));
        Timeline timeline;
        std::set<double> sizes;
        for (const LaneShot& lane :
             takeSnapshot(
                 timeline,
                 {std::make_shared<const Experiment>(document.experiment), document.view, 10, {0, 20}})
                 .lanes) {
            sizes.insert(std::round(1e6 * lane.frame.handles.at(0).radius));
        }
        QCOMPARE(sizes.size(), 1);
    }

    void theGuideIsRight()
    {
        const auto settles = [](std::size_t lane) {
            return Run(tried("spring", 0), 20, lane).lastTime("x", [](double x) {
                return std::abs(x) > 0.01;
            });
        };
        QCOMPARE(answerFaults("spring", 0, {settles(1), settles(2), settles(0)}), "");

        const auto settledSwing = [](std::size_t lane) {
            const std::vector<double> x = Run(tried("spring", 1), 60, lane).all("x");
            return *std::max_element(x.end() - 1000, x.end());
        };
        QCOMPARE(answerFaults("spring", 1, {settledSwing(1), settledSwing(0), settledSwing(2)}), "");

        const Run beats(tried("spring", 2), 15);
        const std::vector<double> energy = beats.all("energy");
        QCOMPARE(answerFaults("spring", 2,
                              {timeOf(std::min_element(energy.begin() + 1000, energy.end()) - energy.begin(),
                                      beats.lane().dt())}),
                 "");

        // Until the echo, the end moves as that of an endless chain: v = F/√(k·m) × cos ωt, which peaks at 1
        // m/s.
        const double echo =
            Run(tried("spring", 3), 12).firstTime("v", [](double v) { return std::abs(v) > 1.3; });
        QCOMPARE(answerFaults("spring", 3, {2 * 400 / std::round(echo), echo}), "");
    }

    void aStiffSpringsAccountsBalance()
    {
        const Run run(oneLane("spring", {{"stiffness", 2e4}, {"mass", 0.01}}), 2);
        COMPARE_NEAR(run.last("heat"), 2e4 * 0.5 * 0.5 / 2, 1e-3);
        COMPARE_NEAR(run.extent("balance").size(), 0, 1e-3);
    }
};

TIMESTEP_SUITE(SpringTest)

} // namespace timestep

#include "spring_test.moc"
