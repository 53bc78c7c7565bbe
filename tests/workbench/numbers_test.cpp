#include "tests/support/suite.h"

#include "engine/math/elementary.h"
#include "workbench/text/names.h"
#include "workbench/text/read_number.h"
#include "workbench/text/write_number.h"

#include <random>

namespace timestep {

class NumbersTest : public QObject {
    Q_OBJECT

private slots:
    void readsWhatPeopleType_data()
    {
        QTest::addColumn<double>("value");
        const std::vector<std::pair<const char*, double>> rows{{"0.25", 0.25},
                                                               {"0,25", 0.25},
                                                               {".25", 0.25},
                                                               {",25", 0.25},
                                                               {"2.5e-1", 0.25},
                                                               {"2,5E−1", 0.25},
                                                               {"1/4", 0.25},
                                                               {" 1 / 4 ", 0.25},
                                                               {"−3", -3},
                                                               {"+3", 3},
                                                               {"3.", 3},
                                                               {"0,125", 0.125},
                                                               {"1.000", 1},
                                                               {"1234,567", 1234.567},
                                                               {"1,000.5", 1000.5},
                                                               {"1.000,5", 1000.5},
                                                               {"1,000,000", 1e6},
                                                               {"1 000", 1000},
                                                               {"1\u202F000,25", 1000.25},
                                                               {"\u00A02 m/s", 2},
                                                               {"1/2m/s", 0.5},
                                                               {"-1/8", -0.125}};
        for (const auto& [text, value] : rows) {
            QTest::newRow(text) << value;
        }
    }

    void readsWhatPeopleType()
    {
        QFETCH(double, value);
        COMPARE_NEAR(readNumber(QTest::currentDataTag(), "m/s"), value, 0);
    }

    void refusesTheRest_data()
    {
        QTest::addColumn<QString>("cause");
        for (const char* text :
             {"far", "nan", "inf", "--1", "1..2", "1,2,3", "1 2", "0x10", "1e", "1/2/3", "5 cm", ".", "-"}) {
            QTest::newRow(text) << "not a number";
        }
        QTest::newRow("1,000") << "ambiguous";
        QTest::newRow("-12,345") << "ambiguous";
        QTest::newRow("1e999") << "too large";
        QTest::newRow("1/0") << "zero";
        QTest::newRow(" ") << "needed";
    }

    void refusesTheRest()
    {
        QFETCH(QString, cause);
        VERIFY_CONTAINS(refusalOf([] { readNumber(QTest::currentDataTag(), "m"); }), cause);
    }

    void exactTextReadsBack()
    {
        std::mt19937_64 random(1);
        for (int i = 1; i < 2000; ++i) {
            const double any = std::ldexp(std::uniform_real_distribution(-1.0, 1.0)(random), i % 120 - 60);
            COMPARE_NEAR(readNumber(exactText(any)), any, 0);
            COMPARE_NEAR(readNumber(exactText(1.0 / i)), 1.0 / i, 0);
        }
        QCOMPARE(exactText(1.0 / 60), "1/60");
    }

    void writesForPeople()
    {
        QCOMPARE(numberText(-1.5e-7), "−1.5e−7");
        QCOMPARE(numberText(12000), "12000");
        QCOMPARE(fixedText(-0.0001, 2), "0.00");
        QCOMPARE(readoutText(-13.5), "−13.50");
    }

    void suggestsTheNearestName()
    {
        const std::vector<std::string> known{"dt", "mass", "stiffness"};
        QCOMPARE(findName(" MASS", known, "parameter"), 1U);
        VERIFY_CONTAINS(refusalOf([&] { findName("stifness", known, "parameter"); }), "mean \"stiffness\"");
        VERIFY_CONTAINS(refusalOf([&] { findName("sti", known, "parameter"); }), "mean \"stiffness\"");
    }

    void portableFunctionsAreExactWhereTheAnswerIs()
    {
        double power = 1;
        for (int exponent = 0; exponent <= 22; ++exponent, power *= 10) {
            QVERIFY(portable::pow(10, exponent) == power && portable::log10(power) == exponent);
            QVERIFY(portable::log2(std::ldexp(1, exponent)) == exponent &&
                    portable::pow(-3, exponent) == std::pow(-3, exponent));
        }
    }
};

TIMESTEP_SUITE(NumbersTest)

} // namespace timestep

#include "numbers_test.moc"
