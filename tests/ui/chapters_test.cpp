#include "lessons/catalogue.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/guide/guide_view.h"
#include "ui/guide/pages.h"
#include "workbench/formula/program.h"
#include "workbench/formula/read_formula.h"

#include <QDir>
#include <QRegularExpression>
#include <QScrollBar>

namespace timestep {

class ChaptersTest : public QObject {
    Q_OBJECT

    static bool agrees(QString printed, double value)
    {
        const double halfDigit = 0.5 * std::pow(10.0, -static_cast<double>(printed.section(u'.', 1).size()));
        return std::abs(printed.replace(u'−', u'-').toDouble() - value) <= halfDigit;
    }

    static double valueOf(QString arithmetic)
    {
        Formulas formulas;
        const Term term = readFormula(formulas, arithmetic.replace("√", "sqrt").toStdString(), {});
        const Program program(formulas, {term});
        std::vector<double> registers = formulas.registers();
        program.run(registers.data());
        return registers[term];
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("lesson");
        for (const LessonSpec& lesson : catalogue()) {
            QTest::newRow(lesson.key.c_str()) << QString::fromStdString(lesson.key);
        }
    }

    void itsArithmeticIsRight()
    {
        QFETCH_GLOBAL(QString, lesson);
        const QString example = chapterOf(lesson.toStdString())
                                    .section("## A worked example", 1)
                                    .section("\n## ", 0, 0)
                                    .replace("\n$$ =", " =");
        int count = 0;
        for (const auto& line :
             QRegularExpression("^\\$\\$ (?:.* = )?(.+) = (−?[\\d.]+)", QRegularExpression::MultilineOption)
                 .globalMatch(example)) {
            QVERIFY2(agrees(line.captured(2), valueOf(line.captured(1))), qPrintable(line.captured()));
            ++count;
        }
        QVERIFY(count > 0);
        QCOMPARE(count, example.count("$$"));
    }

    void itsNumbersAreTheLessons()
    {
        QFETCH_GLOBAL(QString, lesson);
        const LessonSpec& spec = lessonNamed(lesson.toStdString());
        const QString chapter = chapterOf(spec.key);
        int count = 0;
        for (const auto& claim :
             QRegularExpression(R"(<!-- (\S+) at (\S+) is (\S+)(?: with (.*))? -->)").globalMatch(chapter)) {
            Setup setup;
            for (const QString& set : claim.captured(4).split(u' ', Qt::SkipEmptyParts)) {
                setup.sets.push_back(set.toStdString());
            }
            const Run run(withSetup(oneLane(spec.key), setup), claim.captured(2).toDouble());
            const std::string key = claim.captured(1).toStdString();
            const double value =
                run.lane().simulation()->results().contains(key) ? run.result(key) : run.last(key);
            QVERIFY2(agrees(claim.captured(3), value), qPrintable(claim.captured() + QString::number(value)));
            QVERIFY(chapter.contains("= " + claim.captured(3)));
            ++count;
        }
        QCOMPARE(count, chapter.count("<!--"));
    }

    void itIsWholeAndFitsThePanel()
    {
        QFETCH_GLOBAL(QString, lesson);
        const QString chapter = chapterOf(lesson.toStdString());
        for (const char* part : {"```diagram", "## In a game", "## Usual mistakes", "## Read more"}) {
            VERIFY_CONTAINS(chapter, part);
        }
        for (const auto& quoted : QRegularExpression("```source (\\S+) (\\w+)").globalMatch(chapter)) {
            VERIFY_CONTAINS(functionIn(quoted.captured(1), quoted.captured(2)),
                            qPrintable(quoted.captured(2) + u'('));
        }
        WindowDriver bench(oneLane(lesson.toStdString()), {1366, 768});
        bench.press(Qt::Key_F1);
        const auto* guide = bench.find<GuideView>();
        QCOMPARE(guide->horizontalScrollBar()->maximum(), 0);
        VERIFY_CONTAINS(guide->toPlainText(), "Usual mistakes");
        QVERIFY(!guide->toPlainText().contains(QRegularExpression("\\$\\$|<!--|```")));
    }
};

TIMESTEP_SUITE(ChaptersTest)

} // namespace timestep

#include "chapters_test.moc"
