#include "tests/support/suite.h"

#include "ui/graph/axis.h"

#include <random>
#include <set>

namespace timestep {

class AxisTest : public QObject {
    Q_OBJECT

private slots:
    void coversAnyDataWithAFewDistinctTicks()
    {
        std::mt19937 random(5);
        std::uniform_real_distribution unit(-1.0, 1.0);
        for (int i = 0; i < 3000; ++i) {
            const double start = unit(random) * std::pow(10, 11 * unit(random));
            const Interval data{start, start + std::abs(start) * std::pow(10, 8 * unit(random))};
            const int divisions = 2 + i % 7;
            const Axis axis = linearAxis(data, {}, divisions);
            QVERIFY(axis.fraction(data.low) > -1e-5 && axis.fraction(data.high) < 1 + 1e-5);
            std::set<std::string> labels;
            for (const Tick& tick : axis.ticks) {
                QVERIFY(labels.insert(tick.label).second);
            }
            QVERIFY(labels.size() >= 2 && std::ssize(labels) <= std::max(divisions + 1, 5));
            QVERIFY(data.size() < 1e-9 * data.magnitude() || data.magnitude() < 1e-12 ||
                    data.size() > 0.6 * axis.range.size());
        }
    }

    void roundingNoiseIsAFlatLine()
    {
        const Axis axis = linearAxis({2 - 1e-13, 2 + 1e-13}, {}, 4);
        QVERIFY(axis.range.contains({0, 2.5}));
    }

    void movesInJumps()
    {
        Axis axis;
        int moves = 0;
        for (int i = 0; i < 1000; ++i) {
            const Axis next = linearAxis({0, 1 + 0.009 * i}, axis, 4);
            moves += next.range != axis.range ? 1 : 0;
            axis = next;
        }
        QVERIFY(moves <= 8);
    }

    void aLogAxisHasWholePowers()
    {
        const Axis axis = logAxis({3e-4, 20}, {}, 3);
        QVERIFY(axis.range == (Interval{-4, 2}));
        QCOMPARE(axis.ticks[1].label, "0.01");
        QCOMPARE(axis.fraction(-1), axis.fraction(1));
    }
};

TIMESTEP_SUITE(AxisTest)

} // namespace timestep

#include "axis_test.moc"
