#pragma once

#include "ui/files/store.h"

#include <QFileDevice>

#include <memory>
#include <string_view>

namespace timestep {

/// Whoever was reading standard output has stopped, as `head` does.
struct ReaderLeft : std::exception {};

/// Standard output, or a file.
class Output : public FileWriter {
public:
    /// Standard output if `path` is empty. Refuses a path that cannot be written.
    explicit Output(const QString& path = {});

    void write(std::string_view bytes) override;
    void finish() override;

private:
    [[noreturn]] void fail() const;

    QString path_;
    std::unique_ptr<QFileDevice> file_;
};

} // namespace timestep
