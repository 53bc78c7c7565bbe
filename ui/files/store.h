#pragma once

#include "ui/model/file_link.h"
#include "workbench/document/table.h"
#include "workbench/lab/workers.h"

namespace timestep {

/// A file that takes the place of an older one only once it is whole.
class FileWriter {
public:
    virtual ~FileWriter() = default;

    virtual void write(std::string_view bytes) = 0;
    /// Without this, it is not kept.
    virtual void finish() = 0;

    auto sink()
    {
        return [this](std::string_view bytes) { write(bytes); };
    }
};

/// Where the user's files come from and go. A platform gives it just two functions. Each throws, with a
/// message for the user, if it cannot do all that was asked, and may be called from any thread.
class Store {
public:
    explicit Store(const Catalogue& lessons) : lessons_(lessons) {}
    virtual ~Store() = default;

    /// Up to `most` of them.
    virtual QByteArray readBytes(const QString& path, qint64 most) const = 0;
    virtual std::unique_ptr<FileWriter> create(const QString& path) const = 0;

    /// It can also be a link, or one of the program's own lectures. Neither has a place to be saved back to.
    OpenedFile read(const QString& path) const;
    FileLink write(const QString& path, const Lecture& lecture) const;
    /// Whether it is there, and holds something other than it did. It never throws.
    bool hasChanged(const FileLink& link) const;

    Table readTable(const QString& path) const;
    /// Every row of every lane, up to `seconds`. If it is not finished, no file is left.
    Task<> writeRows(QString path, Document document, double seconds, bool decimalComma,
                     Headway& headway) const;
    void writeBytes(const QString& path, const QByteArray& bytes) const;

private:
    QByteArray readWhole(const QString& path) const;

    const Catalogue& lessons_;
};

} // namespace timestep
