#include "tests/support/runs.h"
#include "tests/support/suite.h"
#include "workbench/document/table.h"

namespace timestep {

class TableTest : public QObject {
    Q_OBJECT

    static Measurements read(const std::string& text)
    {
        const Table table(text);
        return table.measurements(table.columnsFor({"x", "Position", "m"}), "m");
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
        QTest::newRow("after a slash") << QByteArray("t / ms,height/cm\n0,112.5\n500,-25\n");
        QTest::newRow("after an underscore") << QByteArray("time_ms,pos_mm\n0,1125\n500,-250\n");
        QTest::newRow("capitals") << QByteArray("T (MS),X (CM)\n0,112.5\n500,-25\n");
        QTest::newRow("mid-heading") << QByteArray("Time (ms) Run #1,Height (cm) Run #1\n0,112.5\n500,-25\n");
        QTest::newRow("a row of units") << QByteArray("Time\tHeight\nt\th\nms\tcm\n\n0\t112.5\n500\t-25\n");
        QTest::newRow("in the cells") << QByteArray("t;x\n0 s;112,5 cm\n500ms;-250 mm\n");
        QTest::newRow("an index") << QByteArray(",frame,t,h\n0,7,0,1.125\n1,8,0.5,-0.25\n");
        QTest::newRow("by its unit") << QByteArray("t,v (m/s),h (m)\n0,9,1.125\n0.5,9,-0.25\n");
        QTest::newRow("spaces") << QByteArray("ball\n# t (s)   h (cm)\n  0,0  112,5\n  0,5  -25\n");
        QTest::newRow("error cells") << QByteArray(
            "t;x\n0;1,125\n0,1;#WERT!\n0,2;#ДЕЛ/0!\n0,3;Err:502\n0,5;-0,25\n");
        QTest::newRow("totals") << QByteArray("row,t,x\n1,0,1.125\n2,0.5,-0.25\nSumme,0.5,0.875\n");
        QTest::newRow("since 1970") << QByteArray("timestamp,x\n1700000000250,1.125\n1700000000750,-0.25\n");
        QTest::newRow("over midnight") << QByteArray("time,x\n23:59:59.75,1.125\n00:00:00.25,-0.25\n");
        QTest::newRow("a date") << QByteArray(
            "when,x\n2026-12-31T23:59:59.5Z,1.125\n2027-01-01T00:00:00Z,-0.25\n");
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
        VERIFY_CONTAINS(refusalOf([] { read("t,x (px)\n0,1\n1,2\n"); }),
                        "\"px\" of \"x (px)\" is not understood");
        VERIFY_CONTAINS(refusalOf([] { read("t,x (m/s)\n0,1\n1,2\n"); }), "cannot be turned into m");
        VERIFY_CONTAINS(refusalOf([] { read("t,a,b\n0,1,2\n1,2,3\n"); }), "could be any of");
        VERIFY_CONTAINS(refusalOf([] { read(",t,x\n0,0,\n1,0.5,\n"); }), "no column is plainly x");
        VERIFY_CONTAINS(refusalOf([] { read("frame,x\n0,1\n1,2\n"); }), "no column is plainly the time");
        VERIFY_CONTAINS(refusalOf([] { read("t,x\n10:30,1\n10:31,2\n"); }), "hours or minutes");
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
