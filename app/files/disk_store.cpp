#include "app/files/disk_store.h"

#include "app/files/experiment_file.h"
#include "app/files/json.h"
#include "app/files/output.h"
#include "app/files/run_writer.h"
#include "engine/text/text.h"
#include "lessons/catalogue.h"

#include <QCryptographicHash>
#include <QFile>
#include <QFileInfo>
#include <QTextStream>

namespace timestep {
namespace {

constexpr qint64 largestFile = 64'000'000; // bytes; over three hours of unbroken dragging

void checkSize(qint64 bytes)
{
    if (bytes > largestFile) {
        throw Refusal(tr("a file can be at most {} MB", largestFile / 1'000'000));
    }
}

QByteArray bytesIn(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw Refusal(tr("cannot read it: {}", file.errorString().toStdString()));
    }
    QByteArray bytes = file.read(largestFile + 1);
    checkSize(bytes.size());
    return bytes;
}

} // namespace

Document DiskStore::read(const QString& path) const
{
    return naming(path.toStdString(), [&] {
        const QByteArray bytes = bytesIn(path);
        return readExperiment(std::string_view(bytes.constData(), bytes.size()), catalogue());
    });
}

void DiskStore::write(const QString& path, const Document& document) const
{
    const QByteArray bytes = QByteArray::fromStdString(writeExperiment(document));
    checkSize(bytes.size()); // never save what could not be opened
    checkJson({bytes.constData(), static_cast<std::size_t>(bytes.size())});
    writeBytes(path, bytes);
}

QByteArray DiskStore::fingerprint(const QString& path) const
{
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly)
               ? QCryptographicHash::hash(file.read(largestFile + 1), QCryptographicHash::Sha256)
               : QByteArray();
}

Table DiskStore::readTable(const QString& path) const
{
    return naming(path.toStdString(),
                  [&] { return Table(QTextStream(bytesIn(path)).readAll().toStdString()); });
}

void DiskStore::writeRows(const QString& path, const Document& document, double seconds, bool decimalComma,
                          Headway& headway) const
{
    const Experiment experiment = document.experiment.recordingAll();
    Output output(path);
    output.write("\uFEFF"); // by which a spreadsheet knows that it is UTF-8
    const auto writer = csvWriter(experiment, output, decimalComma);
    for (std::size_t index = 0; index < experiment.lanes.size(); ++index) {
        Lane lane(experiment, index);
        const Step steps = stepAtOrAfter(seconds, lane.dt());
        writer->beginLane(index);
        writeRowsOf(lane, experiment.inputs, steps, 1, *writer, [&] {
            headway.done =
                (static_cast<double>(index) + static_cast<double>(lane.step()) / static_cast<double>(steps)) /
                static_cast<double>(experiment.lanes.size());
            return !headway.cancelled;
        });
        writer->endLane(lane);
    }
    if (!headway.cancelled) {
        output.finish();
    }
}

void DiskStore::writeBytes(const QString& path, const QByteArray& bytes) const
{
    Output output(path);
    output.write(std::string_view(bytes.constData(), bytes.size()));
    output.finish();
}

} // namespace timestep
