#include "app/files/output.h"

#include "workbench/text/text.h"

#include <QFileInfo>
#include <QSaveFile>

#include <cerrno>

namespace timestep {

Output::Output(const QString& path) : path_(path)
{
    const auto mode = QIODevice::WriteOnly | QIODevice::Unbuffered;
    if (path.isEmpty()) {
        auto standard = std::make_unique<QFile>();
        standard->open(1, mode);
        file_ = std::move(standard);
        return;
    }
    // QSaveFile renames over its target, which would replace a device or a named pipe with a plain file.
    if (const QFileInfo target(path); target.exists() && !target.isFile()) {
        file_ = std::make_unique<QFile>(path);
    } else {
        file_ = std::make_unique<QSaveFile>(path);
    }
    if (!file_->open(mode)) {
        throw Refusal(
            tr("{}: cannot write there: {}", path.toStdString(), file_->errorString().toStdString()));
    }
}

void Output::write(std::string_view bytes)
{
    // QSaveFile::commit() can report success after a short write, so every count is checked.
    while (!bytes.empty()) {
        errno = 0;
        const qint64 written = file_->write(bytes.data(), static_cast<qint64>(bytes.size()));
        if (written <= 0) {
            fail();
        }
        bytes.remove_prefix(written);
    }
}

void Output::finish()
{
    auto* saved = qobject_cast<QSaveFile*>(file_.get());
    if (!file_->flush() || (saved != nullptr && !saved->commit())) {
        fail();
    }
}

void Output::fail() const
{
    if (errno == EPIPE) {
        throw ReaderLeft();
    }
    throw std::runtime_error(tr("{}: writing failed: {}",
                                path_.isEmpty() ? tr("standard output") : path_.toStdString(),
                                file_->errorString().toStdString()));
}

} // namespace timestep
