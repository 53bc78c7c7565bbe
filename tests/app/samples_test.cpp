#include "app/files/disk_store.h"
#include "lessons/catalogue.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"
#include "workbench/document/experiment_file.h"
#include "workbench/document/json.h"

#include <QDir>

namespace timestep {

class SamplesTest : public QObject {
    Q_OBJECT

    static QDir folder() { return {TIMESTEP_SOURCES "/tests/samples"}; }

    /// What `old` has that the stop, when it is written again, does not.
    static QString lostIn(const Json& old, const Stop& stop)
    {
        Lecture alone;
        alone.stops = {stop};
        for (const Json& change : Json::diff(old, Json::parse(writeExperiment(alone)))) {
            if (change["op"] != "add" && change["path"] != "/version") {
                return change.dump().c_str();
            }
        }
        return {};
    }

private slots:
    /// These files are never changed: they stand for what people have saved.
    void version1FilesOpenWhole()
    {
        QVERIFY(!folder().isEmpty());
        for (const QFileInfo& entry : folder().entryInfoList(QDir::Files)) {
            QFile file(entry.filePath());
            QVERIFY(file.open(QFile::ReadOnly));
            const Lecture lecture = DiskStore().read(entry.filePath()).lecture;
            Json old = Json::parse(file.readAll().toStdString());
            const Json stops = old.value("stops", Json::array());
            old.erase("stops");
            QCOMPARE(lostIn(old, {.document = lecture.opening()}), "");
            for (std::size_t i = 0; i < stops.size(); ++i) {
                QCOMPARE(lostIn(stops[i], lecture.stops.at(i)), "");
            }
            const Lecture again = readExperiment(writeExperiment(lecture), catalogue());
            QVERIFY(again.stops.size() == lecture.stops.size() && again.opening() == lecture.opening());
            QVERIFY(Run(lecture.opening(), 0.2).rows().size() > 1);
        }
    }
};

TIMESTEP_SUITE(SamplesTest)

} // namespace timestep

#include "samples_test.moc"
