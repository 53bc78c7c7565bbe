#include "tests/support/runs.h"
#include "tests/support/suite.h"
#include "workbench/document/table.h"

namespace timestep {

class TableTest : public QObject {
    Q_OBJECT

    static Measurements read(const std::string& text)
    {
        const Table table(text);
        return table.measurements(table.usualColumns().first, table.usualColumns().second, "m");
    }

private slots:
    void realFilesReadAsACleanOne_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("clean") << QByteArray("t,x\n0,1.125\n0.5,-0.25\n");
        QTest::newRow("no headings") << QByteArray("0.5,-.25\r0,1.125");
        QTest::newRow("Tracker") << QByteArray(
            "mass_A\nt\tx\ty\n0.000000000E0\t1.125000000E0\t3\n5.000000000E-1\t-2.500000000E-1\t\n");
        QTest::newRow("phyphox") << QByteArray(
            "\"Time (s)\";\"x (m)\"\r\n0,0E0;1,125E0\r\n2,5E-1;NaN\r\n5,0E-1;-2,5E-1\r\n");
        QTest::newRow("decimal commas") << QByteArray("t;x\n\n0;1,125\n;\n0,3;\n0,5;−0,25\n");
        QTest::newRow("quoted") << QByteArray("lane,t,x,\nA,\"0\",\"1,125\",\nA,\"0,5\",\"-0,25\",\n");
        QTest::newRow("time last") << QByteArray("x,Time (s)\n1.125,0\n-0.25,0.5\n");
        QTest::newRow("other units") << QByteArray("t (ms), x [cm]\n0, 112.5\n500, -25\n");
    }
    void realFilesReadAsACleanOne()
    {
        QFETCH(QByteArray, text);
        QVERIFY(read(text.toStdString()).points == (std::vector<Vec2>{{0, 1.125}, {0.5, -0.25}}));
    }

    void whatIsAmbiguousIsRefused()
    {
        VERIFY_CONTAINS(refusalOf([] { read("t;x\n1;1,000\n2;2,000\n"); }), "line 2");
        VERIFY_CONTAINS(refusalOf([] { read("t,x\n0,1,0,5\n"); }), "comma");
        VERIFY_CONTAINS(refusalOf([] { read("t;x\n0,5;1.000\n"); }), "point");
        VERIFY_CONTAINS(refusalOf([] { read("t,x\n0,1\n1,oops\n"); }), "line 3");
        VERIFY_CONTAINS(refusalOf([] { read("t,x\nabout 0,1\n1,2\n"); }), "line 2");
        VERIFY_CONTAINS(refusalOf([] { read("just words"); }), "two columns");
    }

    void anyTextIsReadOrRefused()
    {
        Dice dice(9);
        const std::string letters = "0123.,,;\t\n\n\"e- x";
        int readCount = 0;
        for (int i = 0; i < 5000; ++i) {
            std::string text(dice.below(20), ' ');
            std::ranges::generate(text, [&] { return letters[dice.below(letters.size())]; });
            readCount += refusalOf([&] { read(text); }).isEmpty() ? 1 : 0;
        }
        QVERIFY(readCount > 50);
    }
};

TIMESTEP_SUITE(TableTest)

} // namespace timestep

#include "table_test.moc"
