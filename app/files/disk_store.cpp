#include "app/files/disk_store.h"

#include "app/files/experiment_file.h"
#include "app/files/output.h"
#include "engine/text/text.h"
#include "lessons/catalogue.h"

#include <QFile>

namespace timestep {
namespace {

constexpr qint64 largestFile = 64'000'000; // bytes; over three hours of unbroken dragging

void checkSize(qint64 bytes)
{
    if (bytes > largestFile) {
        throw Refusal(tr("an experiment file can be at most {} MB", largestFile / 1'000'000));
    }
}

} // namespace

Document DiskStore::read(const QString& path) const
{
    return naming(path.toStdString(), [&] {
        QFile file(path);
        if (!file.open(QIODevice::ReadOnly)) {
            throw Refusal(tr("cannot read it: {}", file.errorString().toStdString()));
        }
        const QByteArray bytes = file.read(largestFile + 1);
        checkSize(bytes.size());
        return readExperiment(std::string_view(bytes.constData(), bytes.size()), catalogue());
    });
}

void DiskStore::write(const QString& path, const Document& document) const
{
    const std::string text = writeExperiment(document);
    checkSize(static_cast<qint64>(text.size())); // never save what could not be opened
    Output output(path);
    output.write(text);
    output.finish();
}

} // namespace timestep
