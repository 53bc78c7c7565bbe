#include "tests/support/runs.h"
#include "tests/support/suite.h"
#include "workbench/code/check.h"
#include "workbench/code/whole_program.h"

#include <QProcess>
#include <QTemporaryDir>
#include <fmt/format.h>

namespace timestep {

namespace {

/// What the program prints, once its own language has run it.
std::string outputOf(const Document& document, const std::string& key)
{
    static const std::map<std::string, QString> commands{
        {"cpp", "g++ -std=c++17 -Wall -Werror p.cpp -o p && ./p"},
        {"csharp", "mcs p.cs >&2 && mono p.exe"},
        {"javascript", "node p.js"},
        {"python", "python3 p.py"}};
    const Language& language = *std::ranges::find(languages(), key, &Language::key);
    const QTemporaryDir folder;
    QFile source(folder.filePath(QString::fromStdString(fmt::format("p.{}", language.suffix))));
    source.open(QFile::WriteOnly);
    source.write(programFor(document, language).c_str());
    source.close();
    QProcess process;
    process.setWorkingDirectory(folder.path());
    process.start("sh", {"-c", commands.at(key)});
    process.waitForFinished(120'000);
    return (process.exitCode() == 0 ? process.readAllStandardOutput() : process.readAllStandardError())
        .toStdString();
}

Verdict verdictOn(const std::string& table, const Document& document)
{
    return complete(checkPrintout(Printout(Table(table), document.experiment), document.experiment));
}

/// A student's spring, with k = 4 and m = 2.
template <class Number = double>
std::string springTable(const std::function<void(Number& x, Number& v, Number dt)>& step, int digits = 12,
                        int stepsAhead = 0)
{
    Number x = 1;
    Number v = 0;
    std::string table = "t,x,v\n";
    for (int n = -stepsAhead; n < 200; ++n) {
        table += n < 0 ? "" : fmt::format("{:.3f},{:.{}g},{:.{}g}\n", n * 0.025, x, digits, v, digits);
        step(x, v, static_cast<Number>(0.025));
    }
    return table;
}

} // namespace

class CodeTest : public QObject {
    Q_OBJECT

    static Document spring()
    {
        return oneLane("euler", {{"integrator", "semi-implicit-euler"}, {"mass", 2.0}});
    }

    static QString faultOf(const Document& document, const std::string& language)
    {
        const std::string output = outputOf(document, language);
        if (!output.starts_with("t,")) {
            return QString::fromStdString(language + ": " + output);
        }
        const Verdict verdict = verdictOn(output, document);
        const bool isRight = verdict.matches() && !verdict.isSinglePrecision && verdict.rowsCompared > 20 &&
                             verdict.unknown.empty();
        return isRight ? QString() : QString::fromStdString(language + ": " + verdictText(verdict));
    }

private slots:
    void aStrayTimeIsNamed()
    {
        const Verdict verdict = verdictOn("t,x\n-,-\n0,1\n0.025,1\n0.050,1\n0.081,1\n0.100,1\n", spring());
        VERIFY_CONTAINS(QString::fromStdString(verdictText(verdict)), "is 0.081, and should be 0.075");
        VERIFY_CONTAINS(refusalOf([] { verdictOn("t,x,v\n0,1,0\n,1,0\n0.05,1,0\n", spring()); }),
                        "line 3 has no time");
    }

    void programsPrintTheLanesNumbers_data()
    {
        QTest::addColumn<QString>("lesson");
        QTest::addColumn<QString>("preset");
        for (const QString row :
             {"motion launch", "motion sideways", "newton push", "newton slope", "newton inertia",
              "suvat braking", "euler gains-keeps-drains", "pendulum lengths", "orbit precession",
              "force-law duffing", "force-law drag", "spring resonance", "cannon best-angle",
              "cannon bouncing", "model coupled", "model pid", "model spinning-ball", "model camera",
              "model charge"}) {
            QTest::newRow(qPrintable(row)) << row.section(u' ', 0, 0) << row.section(u' ', 1);
        }
    }

    void programsPrintTheLanesNumbers()
    {
        QFETCH(QString, lesson);
        QFETCH(QString, preset);
        static std::size_t turn = 0;
        const auto setUp = [&](const std::string& integrator) {
            return withSetup(openLesson(lessonNamed(lesson.toStdString())),
                             {.preset = preset.toStdString(), .sets = {"integrator=" + integrator}});
        };
        const std::vector<std::string> integrators{
            "explicit-euler", "semi-implicit-euler", "midpoint", "verlet", "rk4", "custom"};
        for (const std::string& integrator : integrators) {
            QCOMPARE(faultOf(setUp(integrator), "javascript"), "");
        }
        for (const char* language : {"cpp", "csharp", "python"}) {
            QCOMPARE(faultOf(setUp(integrators[++turn % 5]), language), "");
        }
    }

    void aProgramFollowsTheClosedForm()
    {
        const Table table(outputOf(oneLane("euler", {{"integrator", "rk4"}}), "python"));
        const Printout printout(table, spring().experiment);
        COMPARE_NEAR(printout.columns.at(0).cells.back().value, std::cos(2 * printout.times.back().value),
                     1e-5);
    }

    void namesThatALanguageKeepsAreChanged()
    {
        const Document typed = oneLane(
            "model",
            {{"equations",
              "class = 2\nlambda = 0.3\nθ'' = -class*sin(θ) - lambda*sign(θ')*θ'^2\nnew' = θ\nθ(0) = 1"},
             {"integrator", "rk4"}});
        for (const Language& language : languages()) {
            QCOMPARE(faultOf(typed, std::string(language.key)), "");
        }
    }

    void whatHasNoProgramIsRefused()
    {
        QVERIFY_THROWS_EXCEPTION(Refusal, programFor(oneLane("cloth"), languages()[0]));
        QVERIFY_THROWS_EXCEPTION(
            Refusal, programFor(oneLane("euler", {{"integrator", "implicit-euler"}}), languages()[0]));
    }

    void aRightProgramMatchesAtAnyPrecision()
    {
        const auto right = [](auto& x, auto& v, auto dt) { x += (v -= 2 * x * dt) * dt; };
        for (const int digits : {3, 6, 17}) {
            const Verdict verdict = verdictOn(springTable<double>(right, digits), spring());
            QVERIFY(verdict.matches() && !verdict.isSinglePrecision && verdict.rowsCompared == 200);
        }
        const Verdict floats = verdictOn(springTable<float>(right, 9), spring());
        QVERIFY(floats.matches() && floats.isSinglePrecision);
        QCOMPARE(verdictOn(springTable<double>(right, 12, 1), spring()).looksLike, "row-out-by-one");
    }

    void mistakesAreNamed()
    {
        const auto cause = [](const std::function<void(double&, double&, double)>& step) {
            return verdictOn(springTable(step), spring()).looksLike;
        };
        QCOMPARE(cause([](double& x, double& v, double dt) { v -= 2 * std::exchange(x, x + v * dt) * dt; }),
                 "explicit-euler");
        QCOMPARE(cause([](double& x, double& v, double dt) { v -= 2 * (x += v * dt) * dt; }),
                 "lines-swapped");
        QCOMPARE(cause([](double& x, double& v, double dt) { x += (v -= 2 * x) * dt; }), "missing-dt");
        QCOMPARE(cause([](double& x, double& v, double dt) { x += (v += 2 * x * dt) * dt; }), "wrong-sign");
        QCOMPARE(cause([](double& x, double& v, double dt) { x += (v -= 4 * x * dt) * dt; }), "missing-mass");
        QCOMPARE(cause([](double& x, double& v, double dt) { x += (v -= 2.001 * x * dt) * dt; }), "");
    }

    void theFirstDifferenceComesWithItsArithmetic()
    {
        const Verdict verdict = verdictOn("t,x,v\n0,1.000000,0\n0.025,1.000000,-0.05\n", spring());
        QVERIFY(verdict.firstDifference && verdict.firstDifference->signal == "x");
        COMPARE_NEAR(verdict.firstDifference->expected, 1 - 2 * 0.025 * 0.025, 1e-15);
        VERIFY_CONTAINS(textOf(verdict.arithmetic), "0.99875");
    }
};

TIMESTEP_SUITE(CodeTest)

} // namespace timestep

#include "code_test.moc"
