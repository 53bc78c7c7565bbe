#pragma once

#include <QTest>

#include <cmath>
#include <functional>
#include <memory>
#include <random>

namespace timestep {

/// Lets `timestep-tests NAME` run a suite, where NAME is that of its file.
bool registerSuite(const char* file, std::function<std::unique_ptr<QObject>()> make) noexcept;

/// The one that the command line names.
int runNamedSuite();

/// Seeded random numbers, for testing a property on many cases.
class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}
    double between(double low, double high) { return std::uniform_real_distribution(low, high)(engine_); }
    std::size_t below(std::size_t count)
    {
        return static_cast<std::size_t>(between(0, static_cast<double>(count)));
    }

private:
    std::mt19937 engine_;
};

/// Calls `check` with dice of `count` seeds in turn, prints what it finds wrong, and names the seeds that
/// fail. TIMESTEP_SCENES and TIMESTEP_SEED give another count, and another first seed.
QString faultsOverSeeds(int count, const std::function<QString(Dice&)>& check);

/// The message that `action` is refused with; empty if it is not.
QString refusalOf(const std::function<void()>& action);

} // namespace timestep

#define TIMESTEP_SUITE(Suite)                                                                                \
    const bool registered##Suite = registerSuite(__FILE__, [] { return std::make_unique<Suite>(); });

#define COMPARE_NEAR(actual, expected, tolerance)                                                            \
    do {                                                                                                     \
        const double got = (actual);                                                                         \
        const double wanted = (expected);                                                                    \
        QVERIFY2(std::abs(got - wanted) <= (tolerance),                                                      \
                 qPrintable(QString::asprintf("%s is %.17g, not %.17g", #actual, got, wanted)));             \
    } while (false)

#define VERIFY_CONTAINS(text, part)                                                                          \
    do {                                                                                                     \
        const QString& whole = (text);                                                                       \
        QVERIFY2(whole.contains(part), qPrintable(whole));                                                   \
    } while (false)
