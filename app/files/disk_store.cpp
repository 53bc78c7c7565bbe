#include "app/files/disk_store.h"

#include "app/files/output.h"
#include "lessons/catalogue.h"

#include <QFile>

namespace timestep {

DiskStore::DiskStore() : Store(catalogue()) {}

QByteArray DiskStore::readBytes(const QString& path, qint64 most) const
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw Refusal(tr("cannot read it: {}", file.errorString().toStdString()));
    }
    return file.read(most);
}

std::unique_ptr<FileWriter> DiskStore::create(const QString& path) const
{
    return std::make_unique<Output>(path);
}

} // namespace timestep
