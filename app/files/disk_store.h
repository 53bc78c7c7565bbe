#pragma once

#include "ui/model/document_store.h"

namespace timestep {

/// Files on disk.
class DiskStore : public DocumentStore {
public:
    Document read(const QString& path) const override;
    void write(const QString& path, const Document& document) const override;
    QByteArray fingerprint(const QString& path) const override;
    Table readTable(const QString& path) const override;
    void writeRows(const QString& path, const Document& document, double seconds, bool decimalComma,
                   Headway& headway) const override;
    void writeBytes(const QString& path, const QByteArray& bytes) const override;
};

} // namespace timestep
