#include "tests/support/suite.h"

#include "workbench/text/text.h"

#include <QCoreApplication>
#include <QFileInfo>

#include <map>

namespace timestep {
namespace {

auto& suites()
{
    static std::map<QString, std::function<std::unique_ptr<QObject>()>> byName;
    return byName;
}

} // namespace

bool registerSuite(const char* file, std::function<std::unique_ptr<QObject>()> make) noexcept
{
    return suites().emplace(QFileInfo(file).baseName(), std::move(make)).second;
}

QString faultsOverSeeds(int count, const std::function<QString(Dice&)>& check)
{
    const int first = qEnvironmentVariableIntValue("TIMESTEP_SEED");
    count = qEnvironmentVariableIsSet("TIMESTEP_SCENES") ? qEnvironmentVariableIntValue("TIMESTEP_SCENES")
                                                         : count;
    QString failures;
    for (int seed = first; seed < first + count; ++seed) {
        Dice dice(seed);
        if (const QString faults = check(dice); !faults.isEmpty()) {
            qInfo("seed %d:%s", seed, qPrintable(faults));
            failures += QString(" %1").arg(seed);
        }
    }
    return failures.isEmpty() ? failures : "these seeds fail:" + failures;
}

QString refusalOf(const std::function<void()>& action)
{
    try {
        action();
        return {};
    } catch (const Refusal& refusal) {
        return refusal.what();
    }
}

int runNamedSuite()
{
    QStringList words = QCoreApplication::arguments();
    const auto suite = suites().find(words.value(1));
    if (suite == suites().end()) {
        qWarning("Name a suite after its file, and then any of QTest's options.");
        return 2;
    }
    words.removeAt(1);
    return QTest::qExec(suite->second().get(), words);
}

} // namespace timestep
