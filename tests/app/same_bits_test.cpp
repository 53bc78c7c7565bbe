#include "tests/support/suite.h"

#include <QCryptographicHash>
#include <QFile>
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
        QFile stored(TIMESTEP_SOURCES "/tests/app/same_bits.txt"); // the other platforms' tests read it too
        QVERIFY(stored.open(QFile::ReadOnly));
        for (const QString& line : QString(stored.readAll()).split(u'\n', Qt::SkipEmptyParts)) {
            QTest::newRow(qPrintable(line.section(u' ', 1)))
                << line.section(u' ', 1) << line.section(u' ', 0, 0);
        }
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
