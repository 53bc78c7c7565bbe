#include "ui/files/link.h"

#include "lessons/catalogue.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "workbench/document/experiment_file.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QInputDialog>
#include <random>

namespace timestep {

class LinkTest : public QObject {
    Q_OBJECT

    static QString refusalOf(const QString& link)
    {
        try {
            readLink(link, catalogue());
        } catch (const Refusal& refusal) {
            return refusal.what();
        }
        return {};
    }

private slots:
    void aPresetHasAShortLink()
    {
        for (const LessonSpec& lesson : catalogue()) {
            for (const Preset& preset : lesson.presets) {
                const QString link = writeLink("https://example.org/a/", openPreset(lesson, preset));
                QVERIFY2(isLink(link) && link.size() < 90, qPrintable(link));
                QVERIFY(readLink(link, catalogue()).opening() == openPreset(lesson, preset));
            }
        }
    }

    void everySampleSurvivesALink()
    {
        for (const QFileInfo& file : QDir(TIMESTEP_SOURCES "/tests/samples").entryInfoList(QDir::Files)) {
            Document document = DiskStore().read(file.filePath()).lecture.opening();
            document.view.speed = 0.5;
            const Lecture again = DiskStore().read(writeLink("timestep:", document)).lecture;
            QCOMPARE(writeExperiment(again), writeExperiment(document));
        }
    }

    void aLinkCanBeTyped()
    {
        const Experiment typed =
            readLink(
                " https://example.org/#lesson=force-law&set=acceleration=-x%5E3+1&compare=x0=1,2&present\n",
                catalogue())
                .opening()
                .experiment;
        QCOMPARE(std::get<std::string>(typed.parameters.at("acceleration")), "-x^3+1");
        QCOMPARE(typed.laneParameters(1).number("x0"), 2.0);
    }

    void aBadLinkIsRefused()
    {
        const QString intact = writeLink("timestep:", oneLane("pendulum", {{"angle", 12.0}}));
        VERIFY_CONTAINS(refusalOf(intact.chopped(20)), "cut short");
        VERIFY_CONTAINS(refusalOf("timestep:#lesson=eular"), "euler");
        VERIFY_CONTAINS(refusalOf("timestep:#lesson=euler&set=dt=0"), "dt");
        VERIFY_CONTAINS(refusalOf("timestep:#file=/etc/hostname"), "download");
        VERIFY_CONTAINS(refusalOf("timestep:#preset=under"), "no lesson");
        VERIFY_CONTAINS(refusalOf(intact + QString(100'000, u'A')), "at most");
        std::mt19937 random(1);
        for (int i = 0; i < 200; ++i) {
            QString mangled = intact;
            QChar& one = mangled[intact.size() - 8 - static_cast<qsizetype>(random() % 200)];
            one = one == u'A' ? u'B' : u'A';
            QVERIFY(!refusalOf(mangled).isEmpty());
        }
    }

    void theWindowCopiesAndOpensOne()
    {
        WindowDriver bench(oneLane("pendulum"));
        bench.type("length", "2.5");
        WindowDriver::onNextDialog([](QWidget* dialog) {
            qobject_cast<QInputDialog*>(dialog)->setTextValue("https://example.org/physics/#lesson=pong");
            qobject_cast<QDialog*>(dialog)->accept();
        });
        bench.press(Qt::Key_K, Qt::ControlModifier);
        bench.finishDialogs();
        const QString link = QApplication::clipboard()->text();
        VERIFY_CONTAINS(link, "https://example.org/physics/#lesson=pendulum&setup=");

        WindowDriver other(oneLane("euler"));
        QVERIFY(other.openFile(link));
        QCOMPARE(other.session().presentValues().number("length"), 2.5);
        QVERIFY(other.session().work().file.path.isEmpty());
    }
};

TIMESTEP_SUITE(LinkTest)

} // namespace timestep

#include "link_test.moc"
