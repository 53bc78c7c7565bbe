#pragma once

#include "workbench/document/lecture.h"

#include <QString>

namespace timestep {

/// A file, and what it held when it was last opened or saved here.
struct FileLink {
    QString path;
    QByteArray fingerprint;
};

struct OpenedFile {
    Lecture lecture;
    FileLink link;
};

} // namespace timestep
