#include "app/files/disk_store.h"
#include "app/files/experiment_file.h"
#include "app/files/json.h"
#include "lessons/catalogue.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"

#include <QDir>

namespace timestep {

class SamplesTest : public QObject {
    Q_OBJECT

    static QDir folder() { return {TIMESTEP_SOURCES "/tests/samples"}; }

private slots:
    /// These files are never changed: they stand for what people have saved.
    void version1FilesOpenWhole()
    {
        QVERIFY(!folder().isEmpty());
        for (const QFileInfo& entry : folder().entryInfoList(QDir::Files)) {
            QFile file(entry.filePath());
            QVERIFY(file.open(QFile::ReadOnly));
            const Document document = DiskStore().read(entry.filePath());
            for (const Json& change : Json::diff(Json::parse(file.readAll().toStdString()),
                                                 Json::parse(writeExperiment(document)))) {
                QVERIFY2(change["op"] == "add", qPrintable(entry.fileName() + change.dump().c_str()));
            }
            QVERIFY(Run(document, 0.2).rows().size() > 1);
        }
    }

    void aDamagedFileIsReadOrRefused()
    {
        Dice dice(10);
        const std::vector<std::string> oddities{"0",    "-1",   "1e300", "1e-300", "[]",   "{}",
                                                "null", "true", "\"\"",  "[0,0]",  "\"x\""};
        int read = 0;
        for (const char* name : {"sandbox", "lecture", "force-law"}) {
            const Json whole =
                Json::parse(writeExperiment(DiskStore().read(folder().filePath(name) + ".timestep")));
            const Json places = whole.flatten();
            for (int i = 0; i < 200; ++i) {
                Json damaged = whole;
                damaged[Json::json_pointer(
                    std::next(places.begin(), static_cast<std::ptrdiff_t>(dice.below(places.size())))
                        .key())] = Json::parse(oddities[dice.below(oddities.size())]);
                read += refusalOf([&] { Run(readExperiment(damaged.dump(), catalogue()), 0.02); }).isEmpty()
                            ? 1
                            : 0;
            }
        }
        QVERIFY(read > 30 && read < 500);
    }
};

TIMESTEP_SUITE(SamplesTest)

} // namespace timestep

#include "samples_test.moc"
