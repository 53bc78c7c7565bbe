#include "tests/support/suite.h"

#include "engine/text/text.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QFileInfo>
#include <QTemporaryDir>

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

} // namespace timestep

/// timestep-tests SUITE [QTest's options]
int main(int argc, char** argv)
{
    const QTemporaryDir home; // the user's own settings are neither read nor changed
    qputenv("XDG_CONFIG_HOME", home.path().toLocal8Bit());
    qputenv("XDG_DATA_HOME", home.path().toLocal8Bit());
    qputenv("XDG_RUNTIME_DIR", home.path().toLocal8Bit());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    timestep::applyTheme(false);

    QStringList words = QApplication::arguments();
    const auto suite = timestep::suites().find(words.value(1));
    if (suite == timestep::suites().end()) {
        qWarning("Name a suite after its file, as in: timestep-tests history_test");
        return 2;
    }
    words.removeAt(1);
    return QTest::qExec(suite->second().get(), words);
}
