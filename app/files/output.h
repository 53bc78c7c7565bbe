#pragma once

#include <QFileDevice>

#include <memory>
#include <string_view>

namespace timestep {

/// Whoever was reading standard output has stopped, as `head` does.
struct ReaderLeft : std::exception {};

/// Standard output, or a file that takes the place of an older one only once it is whole.
class Output {
public:
    /// Standard output if `path` is empty. Refuses a path that cannot be written.
    explicit Output(const QString& path = {});

    void write(std::string_view bytes);

    /// Without this, a file is not kept.
    void finish();

private:
    [[noreturn]] void fail() const;

    QString path_;
    std::unique_ptr<QFileDevice> file_;
};

} // namespace timestep
