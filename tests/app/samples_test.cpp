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
};

TIMESTEP_SUITE(SamplesTest)

} // namespace timestep

#include "samples_test.moc"
