#pragma once

#include "engine/sim/snapshot.h"
#include "ui/scene/camera.h"

namespace timestep {

struct Pane {
    Camera camera;
    std::vector<const LaneShot*> lanes;
    bool hasScale;
};

/// Where the parts of the scene go. It points into the snapshot that it was made from.
struct SceneLayout {
    std::vector<Pane> panes;
    QRectF energyBars; ///< null if they are not shown
};

/// What every lane's stage fits into.
Bounds commonStage(const Snapshot& snapshot);

SceneLayout layOutScene(const Snapshot& snapshot, const QRectF& area, const Bounds& stage,
                        const Viewpoint& viewpoint);

void paintScene(QPainter& painter, const Snapshot& snapshot, const SceneLayout& layout);

} // namespace timestep
