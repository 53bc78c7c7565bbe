#pragma once

#include "workbench/lab/laboratory.h"
#include "workbench/run/snapshot.h"

#include <QImage>

namespace timestep {

/// Something to put in a report, with its legend, and its parameters as a caption.
struct Picture {
    enum class Of { Graphs, Scene, Study };

    Of what = Of::Graphs;
    std::shared_ptr<const Snapshot> snapshot;
    std::optional<std::size_t> graph; ///< just this one
    std::shared_ptr<const Findings> findings;
};

QImage imageOf(const Picture& picture);

/// As PNG, SVG or PDF, by the ending of `path`. Refuses any other.
QByteArray bytesOf(const Picture& picture, const QString& path);
void checkPictureName(const QString& path);

} // namespace timestep
