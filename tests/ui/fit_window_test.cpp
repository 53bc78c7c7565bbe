#include "tests/support/suite.h"

#include "tests/support/runs.h"
#include "tests/support/window_driver.h"
#include "ui/files/archive.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QDialog>
#include <QPushButton>

namespace timestep {

class FitWindowTest : public QObject {
    Q_OBJECT

    static void pasteASpring(WindowDriver& bench)
    {
        QString cells = "Time (ms)\tx (cm)\n";
        for (int i = 0; i < 60; ++i) {
            cells += QString("%1\t%2\n").arg(100 * i).arg(100 * std::cos(0.3 * i));
        }
        QApplication::clipboard()->setText(cells);
        WindowDriver::onNextDialog([](QWidget* dialog) { qobject_cast<QDialog*>(dialog)->accept(); });
        bench.press(Qt::Key_V, Qt::ControlModifier);
        bench.finishDialogs();
    }

private slots:
    void pastedCellsAreFittedAndOneUndoTakesItBack()
    {
        WindowDriver bench(oneLane("euler", {{"integrator", "adaptive"}}));
        pasteASpring(bench);
        bench.find<QAbstractButton>("fit")->click();
        auto* dialog = bench.find<QDialog>();
        dialog->findChild<QCheckBox*>("stiffness")->click();
        dialog->findChild<QPushButton*>("start fit")->click();
        QTRY_VERIFY(dialog->findChild<QPushButton*>("apply fit")->isEnabled());
        dialog->findChild<QPushButton*>("apply fit")->click();
        bench.finishDialogs();
        COMPARE_NEAR(bench.session().presentValues().number("stiffness"), 9, 1e-4);
        QVERIFY(bench.shown().graphs[0][0].misfit->count == 60 &&
                bench.shown().graphs[0][0].misfit->rms < 1e-4);
        bench.session().work().undo.undo();
        QCOMPARE(bench.session().presentValues().number("stiffness"), 4.0);
    }

    void pointsAreDraggedIntoLine()
    {
        WindowDriver bench(oneLane("euler", {{"integrator", "adaptive"}}));
        pasteASpring(bench);
        const Plot plot = bench.plot(0);
        const double y = plot.pixelY(std::cos(3.0));
        bench.drag(bench.find<GraphPanel>()->graphs()[0], {plot.pixelX(1), y}, {plot.pixelX(1.5), y});
        COMPARE_NEAR(bench.session().view().graphs[0].data->shift.x, -0.5, 0.05);
    }

    void aZipGivesItsOneTableAndAWorkbookSaysWhatItIs()
    {
        QCOMPARE(tableIn(QByteArray::fromBase64(
                             "UEsDBBQAAAAAAAAAIQBvLRAPCAAAAAgAAAAFAAAAYS5jc3Z0LHgKMCwxClBLAwQUAAAAAAAAACEAAAA"
                             "AAAAAAAAAAAAACgAAAG1ldGEvYi5jc3ZQSwECFAMUAAAAAAAAACEAby0QDwgAAAAIAAAABQAAAAAAAA"
                             "AAAAAAgAEAAAAAYS5jc3ZQSwECFAMUAAAAAAAAACEAAAAAAAAAAAAAAAAACgAAAAAAAAAAAAAAgAErA"
                             "AAAbWV0YS9iLmNzdlBLBQYAAAAAAgACAGsAAABTAAAAAAA="),
                         100),
                 "t,x\n0,1\n");
        VERIFY_CONTAINS(
            refusalOf([] {
                tableIn(QByteArray::fromBase64(
                            "UEsDBBQAAAAAAAAAIQAAAAAAAAAAAAAAAAAIAAAAbWltZXR5cGVQSwECFAMUAAAAAAAAACEAAAAAAAAA"
                            "AAAAAAAACAAAAAAAAAAAAAAAgAEAAAAAbWltZXR5cGVQSwUGAAAAAAEAAQA2AAAAJgAAAAAA"),
                        100);
            }),
            "workbook");
        VERIFY_CONTAINS(refusalOf([] { tableIn("PK\x03\x04 and no more", 100); }), "damaged");
    }
};

TIMESTEP_SUITE(FitWindowTest)

} // namespace timestep

#include "fit_window_test.moc"
