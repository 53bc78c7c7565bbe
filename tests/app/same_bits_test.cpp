#include "tests/support/suite.h"

#include <QCryptographicHash>
#include <QProcess>
#include <QRegularExpression>

namespace timestep {

/// Every computer must give the same bits. A stored hash shows only that they have not changed: when a change
/// to the physics is meant, store the new one, and say in the changelog which runs come out differently.
class SameBitsTest : public QObject {
    Q_OBJECT

    static QByteArray outputOf(const QString& program, const QStringList& words, const QString& tunables = {})
    {
        QProcess process;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("GLIBC_TUNABLES", tunables);
        process.setProcessEnvironment(environment);
        process.start(program, words);
        return process.waitForFinished(120'000) && process.exitCode() == 0 ? process.readAllStandardOutput()
                                                                           : QByteArray();
    }

private slots:
    void chaoticRunsAreUnchanged_data()
    {
        QTest::addColumn<QString>("words");
        QTest::addColumn<QString>("hash");
        const auto add = [](const char* words, const char* hash) { QTest::newRow(words) << words << hash; };
        add("sandbox --preset double-pendulum --duration 30", "e7ec44e5fddbcec3");
        add("sandbox --preset pile --duration 2", "41da0227d2d2a930");
        add("sandbox --preset gas --duration 3", "00aba9149efe29fb");
        add("sandbox --preset bridge --duration 4", "9f8d45ee64447723");
        add("sandbox --preset drum --duration 4", "d78d181b2cf9aabb");
        add("force-law --preset duffing --duration 100", "3cee89115e5801fb");
        add("force-law --set "
            "acceleration=-sin(x)^3+exp(-abs(v)^1.5)*cos(t)-tanh(v)/9+atan2(v,2)*ln(2+sin(t))/20 --duration "
            "30",
            "2b16d7ae95d6c4da");
        add("pendulum --set angle=179.9 --duration 30", "883a6f8c88937422");
        add("orbit --preset precession --duration 50", "815336f933db2cff");
        add("spring --preset beats --set count=7 --duration 5", "d5b98d1b958c10bb");
        add("cloth --set wind=6 --set columns=16 --set rows=12 --duration 3", "68cc3e0149306cc2");
        add("jelly --preset wheel --duration 2", "f11485f539ccafd2");
        add("pong --preset computer --duration 40", "8495aa1e1442750f");
        add("lander --preset autopilot --duration 30", "b2b8011bbef2ec28");
    }

    void chaoticRunsAreUnchanged()
    {
        QFETCH(QString, words);
        QFETCH(QString, hash);
        // The second makes glibc choose its functions as it would on an older processor.
        for (const char* tunables : {"", "glibc.cpu.hwcaps=-FMA,-AVX2,-AVX512F,-FMA4"}) {
            const QByteArray rows = outputOf(TIMESTEP_PROGRAM, ("run " + words).split(' '), tunables);
            QVERIFY(rows.count('\n') > 100);
            QCOMPARE(QString(QCryptographicHash::hash(rows, QCryptographicHash::Sha256).toHex().left(16)),
                     hash);
        }
    }

    void physicsTakesNoElementaryFunctionFromTheCLibrary()
    {
        const QString symbols = outputOf(
            "nm", {"-u", TIMESTEP_ENGINE_LIBRARY, TIMESTEP_WORKBENCH_LIBRARY, TIMESTEP_LESSONS_LIBRARY});
        VERIFY_CONTAINS(symbols, "Sleef_cinz_sind1");
        const QRegularExpression unportable(
            R"(U (c?(a?(sin|cos|tan)h?|exp|log|pow)|sincos|atan2|exp(2|10|m1)|log(2|10|1p)|cbrt|hypot|erfc?|[lt]gamma|c(abs|arg|sqrt)|__divdc3)[fl]?\n)");
        QCOMPARE(unportable.match(symbols).captured(1), "");
    }
};

TIMESTEP_SUITE(SameBitsTest)

} // namespace timestep

#include "same_bits_test.moc"
