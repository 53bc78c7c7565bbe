#include "ui/files/archive.h"

#include "workbench/text/text.h"

#include <QFileInfo>
#include <QStringList>
#include <memory>
#include <zip.h>

namespace timestep {

namespace {

[[noreturn]] void refuseWorkbook()
{
    throw Refusal(tr("it is a workbook: copy its cells and paste them here, or save it as CSV"));
}

/// Phone apps keep notes on the device in a folder called meta.
zip_uint64_t onlyTableOf(zip_t* archive)
{
    std::vector<std::string> names;
    zip_uint64_t found = 0;
    for (zip_int64_t i = 0; i < zip_get_num_entries(archive, 0); ++i) {
        const QString name = QString::fromUtf8(zip_get_name(archive, i, 0));
        if (name == u"[Content_Types].xml" || name == u"mimetype" || name.endsWith(u".iwa")) {
            refuseWorkbook();
        }
        if (QStringList{"csv", "tsv", "txt", "dat"}.contains(QFileInfo(name).suffix(), Qt::CaseInsensitive) &&
            !name.contains(u"meta/") && !name.startsWith(u"__MACOSX") && names.size() < 10) {
            names.push_back(quote(name.toStdString()));
            found = i;
        }
    }
    if (names.size() != 1) {
        throw Refusal(names.empty() ? tr("the zip holds no table")
                                    : tr("the zip holds {}: unpack it, and choose one", joined(names, ", ")));
    }
    return found;
}

} // namespace

QByteArray tableIn(const QByteArray& bytes, qint64 most)
{
    if (bytes.startsWith("\xD0\xCF\x11\xE0")) { // Excel before 2007
        refuseWorkbook();
    }
    if (!bytes.startsWith("PK\x03\x04")) {
        return bytes;
    }
    const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> source(
        zip_source_buffer_create(bytes.constData(), bytes.size(), 0, nullptr), zip_source_free);
    const std::unique_ptr<zip_t, decltype(&zip_discard)> archive(
        zip_open_from_source(source.get(), ZIP_RDONLY, nullptr), zip_discard);
    if (archive == nullptr) {
        throw Refusal(tr("the zip is damaged"));
    }
    zip_source_keep(source.get()); // the archive frees it too
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
        zip_fopen_index(archive.get(), onlyTableOf(archive.get()), 0), zip_fclose);
    QByteArray table(most + 1, Qt::Uninitialized);
    const zip_int64_t count = file == nullptr ? -1 : zip_fread(file.get(), table.data(), table.size());
    if (count > most) {
        throw Refusal(tr("a table can be at most {} MB", most / 1'000'000));
    }
    // The checksum is tested only by a read that finds the end.
    if (count < 0 || zip_fread(file.get(), table.data(), 1) != 0) {
        throw Refusal(tr("the zip is damaged, or has a password"));
    }
    return table.left(count);
}

} // namespace timestep
