#pragma once

#include "ui/scene/camera.h"
#include "workbench/run/snapshot.h"

class QPainter;

namespace timestep {

/// A drawing, and the camera that it is seen through.
struct Projection {
    const Drawing* drawing;
    Camera camera;
    std::optional<Vec2> anchor; ///< where a figure is in the scene
};

/// What the scene, and each of its insets, must fit for every lane to be seen at one scale.
struct Stage {
    Bounds scene;
    std::vector<Bounds> insets;
};

struct Pane {
    QRectF area;
    Camera camera; ///< of the scene itself, which may leave part of the area to insets
    std::vector<Bounds> insetStages;
    std::vector<const LaneShot*> lanes;
    bool showsHandles = true;

    /// The frame, its figures and its insets, back to front.
    std::vector<Projection> projections(const Frame& frame) const;

    /// The nearest point of a readable path, if the pointer is near one, and what it reads.
    std::optional<std::pair<QPointF, std::string>> readingAt(QPointF pointer) const;
};

/// Where the parts of the scene go. It points into the snapshot that it was made from.
struct SceneLayout {
    std::vector<Pane> panes;
    QRectF energyBars; ///< null if they are not shown
    QRectF board;
};

Stage commonStage(const Snapshot& snapshot);

SceneLayout layOutScene(const Snapshot& snapshot, const QRectF& area, const Stage& stage,
                        const Viewpoint& viewpoint);

/// Marks the point of a readable path that is under `pointer`, and says what it reads.
void paintReading(QPainter& painter, const Pane& pane, QPointF pointer);

void paintScene(QPainter& painter, const Snapshot& snapshot, const SceneLayout& layout,
                bool withPanes = true);
/// What is inside one, for a scene that was painted without them.
void paintPane(QPainter& painter, const Snapshot& snapshot, const Pane& pane);

} // namespace timestep
