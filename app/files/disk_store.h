#pragma once

#include "ui/model/document_store.h"

namespace timestep {

/// Experiment files on disk.
class DiskStore : public DocumentStore {
public:
    Document read(const QString& path) const override;
    void write(const QString& path, const Document& document) const override;
};

} // namespace timestep
