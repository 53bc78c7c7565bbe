#include "ui/files/store.h"

#include "ui/files/archive.h"
#include "ui/files/link.h"
#include "workbench/document/experiment_file.h"
#include "workbench/document/run_writer.h"

#include <QCryptographicHash>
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

std::string_view viewOf(const QByteArray& bytes)
{
    return {bytes.constData(), static_cast<std::size_t>(bytes.size())};
}

FileLink linkTo(const QString& path, const QByteArray& contents)
{
    return {QFileInfo(path).absoluteFilePath(),
            QCryptographicHash::hash(contents, QCryptographicHash::Sha256)};
}

} // namespace

QByteArray Store::readWhole(const QString& path) const
{
    QByteArray bytes = readBytes(path, largestFile + 1);
    checkSize(bytes.size());
    return bytes;
}

OpenedFile Store::read(const QString& path) const
{
    if (isLink(path)) {
        return naming(tr("the link"), [&] { return OpenedFile{readLink(path, lessons_)}; });
    }
    return naming(path.toStdString(), [&] {
        const QByteArray bytes = readWhole(path);
        const bool isBuiltIn = path.startsWith(u":/");
        return OpenedFile{readExperiment(viewOf(bytes), lessons_),
                          isBuiltIn ? FileLink() : linkTo(path, bytes)};
    });
}

FileLink Store::write(const QString& path, const Lecture& lecture) const
{
    const QByteArray bytes = QByteArray::fromStdString(writeExperiment(lecture));
    checkSize(bytes.size()); // never save what could not be opened
    checkJson(viewOf(bytes));
    writeBytes(path, bytes);
    return linkTo(path, bytes);
}

bool Store::hasChanged(const FileLink& link) const
{
    try {
        return QFileInfo(link.path).isFile() &&
               linkTo(link.path, readBytes(link.path, largestFile + 1)).fingerprint != link.fingerprint;
    } catch (const Refusal&) {
        return false;
    }
}

Table Store::readTable(const QString& path) const
{
    return naming(path.toStdString(), [&] {
        return Table(QTextStream(tableIn(readWhole(path), largestFile)).readAll().toStdString());
    });
}

Task<> Store::writeRows(QString path, Document document, double seconds, bool decimalComma,
                        Headway& headway) const
{
    const Experiment experiment = document.experiment.recordingAll();
    const std::unique_ptr<FileWriter> file = create(path);
    file->write("\uFEFF"); // by which a spreadsheet knows that it is UTF-8
    const auto writer = csvWriter(experiment, file->sink(), decimalComma);
    for (std::size_t index = 0; index < experiment.lanes.size(); ++index) {
        Lane lane(experiment, index);
        const Step steps = stepAtOrAfter(seconds, lane.dt());
        const std::function<bool()> showProgress = [&] {
            const double share = static_cast<double>(lane.step()) / static_cast<double>(steps);
            headway.done =
                (static_cast<double>(index) + share) / static_cast<double>(experiment.lanes.size());
            return true;
        };
        writer->beginLane(index);
        co_await writeRowsOf(lane, experiment.inputs, steps, 1, *writer, showProgress);
        writer->endLane(lane);
    }
    file->finish();
    co_return {};
}

void Store::writeBytes(const QString& path, const QByteArray& bytes) const
{
    const std::unique_ptr<FileWriter> file = create(path);
    file->write(viewOf(bytes));
    file->finish();
}

} // namespace timestep
