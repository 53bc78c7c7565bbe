#pragma once

#include "ui/files/store.h"

namespace timestep {

class DiskStore : public Store {
public:
    DiskStore();

    QByteArray readBytes(const QString& path, qint64 most) const override;
    std::unique_ptr<FileWriter> create(const QString& path) const override;
};

} // namespace timestep
