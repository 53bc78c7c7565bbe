#pragma once

#include "workbench/lab/laboratory.h"
#include "workbench/run/snapshot.h"

#include <QImage>

namespace timestep {

struct PictureFormat {
    static constexpr QSize smallest{240, 160};
    static constexpr QSize largest{7680, 4320};
    static constexpr Interval textLimits{6, 200};

    std::optional<QSize> size; ///< in pixels; otherwise whatever suits the picture
    std::optional<double>
        textSize; ///< of the numbers on an axis, in pixels; otherwise it goes with the width
    bool hasCaption = true;
};

/// Something to put in a report, with its legend, and its parameters as a caption.
struct Picture {
    enum class Of { Graphs, Scene, Study, Both, Arithmetic };

    Of what = Of::Graphs;
    std::shared_ptr<const Snapshot> snapshot;
    std::optional<std::size_t> graph; ///< just this one
    std::shared_ptr<const Findings> findings;
    PictureFormat format;
};

QImage imageOf(const Picture& picture);

/// As PNG, SVG or PDF, by the ending of `path`. Refuses any other.
QByteArray bytesOf(const Picture& picture, const QString& path);
void checkPictureName(const QString& path);

} // namespace timestep
