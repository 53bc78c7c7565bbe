#include "tests/support/suite.h"

#include "workbench/run/history.h"

#include <random>

namespace timestep {

class HistoryTest : public QObject {
    Q_OBJECT

    static Interval extentOf(const std::vector<double>& values, Step from, Step to)
    {
        const auto [low, high] = std::minmax_element(values.begin() + from, values.begin() + to);
        return {*low, *high};
    }

private slots:
    void agreesWithAPlainList_data()
    {
        QTest::addColumn<int>("budget");
        QTest::newRow("roomy") << 10'000'000;
        QTest::newRow("thinned") << 20'000;
    }

    void agreesWithAPlainList()
    {
        QFETCH(int, budget);
        std::mt19937 random(7);
        const auto below = [&](Step limit) { return static_cast<Step>(random() % limit); };
        History history(2, budget);
        std::vector<double> plain;
        for (int round = 0; round < 200; ++round) {
            for (Step i = below(3000); i >= 0; --i) {
                plain.push_back(static_cast<double>(random()));
                history.append({0, plain.back()});
            }
            for (int query = 0; query < 20; ++query) {
                const Step from = below(history.size());
                const Step to = from + 1 + below(history.size() - from);
                // Where it has been thinned, the answer is for whole buckets.
                const Step first = from - from % history.resolution(from);
                const Step width = history.resolution(to - 1);
                const Interval extent = history.extent(1, from, to);
                QVERIFY(extent.contains(extentOf(plain, from, to)));
                QVERIFY(extentOf(plain, first, std::min(history.size(), (to + width - 1) / width * width))
                            .contains(extent));
                COMPARE_NEAR(history.value(1, from), plain[first], 0);
            }
            if (round % 5 == 0) {
                const Step kept = history.size() - below(history.size());
                history.truncate(kept);
                QVERIFY(history.size() <= kept);
                plain.resize(history.size());
            }
        }
        QVERIFY(history.bytes() <= static_cast<std::size_t>(budget) * 11 / 10);
        QCOMPARE(history.resolution(0) > 1, budget < 100'000);
    }
};

TIMESTEP_SUITE(HistoryTest)

} // namespace timestep

#include "history_test.moc"
